"""A LangGraph graph that stops when a claim hardens. Usage: langgraph_pipeline.py MODEL QUESTION"""

import sys
from collections.abc import Callable
from typing import TypedDict

from langchain.chat_models import init_chat_model
from langgraph.graph import END, START, StateGraph

from envelope_log import ANSWER_FORMAT, Chain

Ask = Callable[[str], str]


class State(TypedDict):
    text: str
    passed: bool


def recorded_node(chain: Chain, ask: Ask, role: str, recipient: str) -> Callable[[State], State]:
    def node(state: State) -> State:
        answer = ask(f"You are the {role}. {ANSWER_FORMAT}\n\n{state['text']}")
        chain.record(role, recipient, answer)
        audit = chain.audit()
        return {"text": answer if audit.passed else audit.report, "passed": audit.passed}

    return node


def passed(state: State) -> bool:
    return state["passed"]


def main(model_name: str, question: str) -> int:
    model = init_chat_model(model_name)
    chain = Chain("envelopes.jsonl")

    def ask(prompt: str) -> str:
        return str(model.invoke(prompt).text)

    graph = StateGraph(State)
    graph.add_node("researcher", recorded_node(chain, ask, "researcher", "analyst"))
    graph.add_node("analyst", recorded_node(chain, ask, "analyst", "writer"))
    graph.add_node("writer", recorded_node(chain, ask, "writer", "reader"))
    graph.add_edge(START, "researcher")
    graph.add_conditional_edges("researcher", passed, {True: "analyst", False: END})
    graph.add_conditional_edges("analyst", passed, {True: "writer", False: END})
    graph.add_edge("writer", END)
    final = graph.compile().invoke({"text": question, "passed": True})
    print(final["text"])
    return 0 if final["passed"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2]) if len(sys.argv) == 3 else __doc__)
