from collections import Counter

from kabe_web.features.practice.mix import next_technique
from kabe_web.features.progress.mastery import Skill

NOW = 100


def shares(last="", **skills):
    """How often each technique comes, over evenly spread chances."""
    skills = {name: Skill(fields) for name, fields in skills.items()}
    return Counter(next_technique(list("abcdef"), skills, last, NOW, n / 600) for n in range(600))


def test_a_newcomer_gets_the_first_techniques():
    assert shares() == {"a": 200, "b": 200, "c": 200}


def test_what_is_due_comes_before_what_is_resting():
    resting = {"level": 2, "due": NOW + 1}
    assert set(shares(a=resting, b=resting, e={"level": 5, "due": NOW})) == {"e"}
    assert set(shares(a=resting, b=resting, e=resting)) == {"a", "b", "e"}


def test_the_mix_leans_to_trouble_and_to_what_is_least_mastered():
    found = shares(a={"level": 4}, b={"level": 1}, f={"level": 1, "trouble": 2})
    assert found["f"] > 2 * found["b"] > 4 * found["a"] > 0


def test_no_technique_comes_twice_running_and_unknown_ones_never():
    assert set(shares("f", f={"trouble": 5}, search={"trouble": 5})) == {"a", "b"}
