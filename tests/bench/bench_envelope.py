"""How the audit grows with the number of claims, and how often it links the wrong ones."""

import itertools
import json
import random
import subprocess
from collections.abc import Iterator

from measuring import EMPTY_PROCESS, ROOT, Figure, compare, save


def chain(name, hops):
    return [{"meta": {"version": "babel/0.2", "timestamp": "2026-03-01T10:00:00Z", "sender": "a",
                      "recipient": "b", "chain_id": name, "seq": seq},
             "intent": "INFORM", "register": "AGENT_INTERNAL", "payload": "p",
             "confidence": [{"assertion": text, "score": 0.5} for text in texts]}
            for seq, texts in enumerate(hops)]


def reworded_chain(claims, vocabulary):
    """Each claim comes back with one more word, so that none is found by its exact terms."""
    pick = random.Random(7)
    words = ["".join(pick.choices("bcfhjkmnpqrtvwxz", k=6)) for _ in range(vocabulary)]
    texts = [" ".join(pick.sample(words, 6)) for _ in range(claims)]
    hops = [texts, [text + " again" for text in texts]]
    return save(f"{claims}-{vocabulary}.json", chain("c", hops))


def matching_errors(binary, name):
    path = ROOT / f"tests/unit/envelope/claims/{name}.json"
    subjects = json.loads(path.read_text())["subjects"]
    same, envelopes = [], []
    for groups in subjects.values():
        wordings = [(text, group) for group in groups for text in group]
        for (first, home), (second, other) in itertools.combinations(wordings, 2):
            envelopes += chain(str(len(same)), [[first], [second]])
            same.append(home is other)
    done = subprocess.run([binary, "envelope", "audit", save("pairs.json", envelopes), "--json"],
                          capture_output=True, check=False)
    links = [truth for truth, audit in zip(same, json.loads(done.stdout))
             if len(audit["claims"]) == 1]
    label = name.replace("_", "-")
    yield Figure(f"claim matching, {label} set: share of links that are wrong",
                 1 - sum(links) / len(links), note=f"{links.count(False)} of {len(links)}")
    yield Figure(f"claim matching, {label} set: share of rewordings missed",
                 1 - sum(links) / sum(same), note=f"{sum(same) - sum(links)} of {sum(same)}")


def figures(binary) -> Iterator[Figure]:
    audit = [str(binary), "envelope", "audit"]
    usual = save("usual.json", chain("c", [["Shop rent rose 5%", "The pipe is blocked"]] * 3))
    yield compare("envelope audit of a short chain / empty process", [*audit, usual],
                  EMPTY_PROCESS, None, runs=200)
    yield compare("envelope audit of 20,000 claims / 2,000", [*audit, reworded_chain(20000, 40000)],
                  [*audit, reworded_chain(2000, 4000)], 15)
    yield compare("the same, with only 100 different words", [*audit, reworded_chain(20000, 100)],
                  [*audit, reworded_chain(2000, 100)], 15, runs=3)
    yield from matching_errors(binary, "tuning")
    yield from matching_errors(binary, "held_out")
