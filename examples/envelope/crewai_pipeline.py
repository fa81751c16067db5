"""A CrewAI crew whose tasks each leave an envelope. Usage: crewai_pipeline.py QUESTION"""

import sys

from crewai import Agent, Crew, Process, Task
from crewai.tasks.task_output import TaskOutput

from envelope_log import ANSWER_FORMAT, Chain


def recorded_task(chain: Chain, role: str, recipient: str, job: str) -> Task:
    def record(output: TaskOutput) -> None:
        chain.record(role, recipient, output.raw)

    agent = Agent(role=role, goal=job, backstory="You say how sure you are of each claim.")
    return Task(description=job, expected_output=ANSWER_FORMAT, agent=agent, callback=record)


def main(question: str) -> int:
    chain = Chain("envelopes.jsonl")
    tasks = [recorded_task(chain, "researcher", "analyst", f"Gather evidence on: {question}"),
             recorded_task(chain, "analyst", "writer", "Draw conclusions from the research."),
             recorded_task(chain, "writer", "reader", "Write a short summary of the analysis.")]
    crew = Crew(agents=[task.agent for task in tasks], tasks=tasks, process=Process.sequential)
    result = crew.kickoff()
    audit = chain.audit()
    print(result.raw if audit.passed else audit.report)
    return 0 if audit.passed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
