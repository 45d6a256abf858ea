import pytest

import wits
from wits import Result, Term

DOMAIN = """(define (domain roads) (:requirements :action-costs)
  (:predicates (at ?place) (road ?from ?to)) (:functions (total-cost))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (road ?from ?to))
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) 2))))"""


def problem(goal):
    return f"""(define (problem trip) (:domain roads) (:objects a b c d)
      (:init (at a) (road a b) (road b c)) (:goal (at {goal})) (:metric minimize (total-cost)))"""


def test_plans_from_text_and_from_files(tmp_path):
    (tmp_path / "d.pddl").write_text(DOMAIN)
    found = wits.plan(tmp_path / "d.pddl", problem("c"), optimal=True)
    assert found == wits.Plan([Term("walk", "a", "b"), Term("walk", "b", "c")], 4)
    assert wits.plan(DOMAIN, problem("a")) == wits.Plan([], 0)
    assert wits.plan(DOMAIN.replace("(define", "(\n DEFINE"), problem("a")) == wits.Plan([], 0)
    assert wits.plan(DOMAIN, problem("d")) is None
    with pytest.raises(wits.Error, match="problem:2:.*'e'"):
        wits.plan(DOMAIN, problem("e"))
    with pytest.raises(TimeoutError):
        wits.plan(DOMAIN, problem("c"), time_limit=0)


def test_a_match_is_the_same_whole_or_in_steps():
    whole = wits.Match("deathmatch", "hard:2", "easy", seed=3, minutes=1).play()
    match = wits.Match("deathmatch", "hard:2", "easy", seed=3, minutes=1)
    assert not match.step(30)
    assert (match.standing.seconds, match.standing.ending) == (1, None)
    assert match.play() == whole
    assert (whole.winner, whole.ending, len(whole.teams[0].agents)) == (0, "time limit", 2)
    with pytest.raises(wits.Error, match="deathmatch"):
        wits.Match("deathmach", "easy", "easy")
    with pytest.raises(wits.Error, match="did you mean 'shop'"):
        wits.Match("workers", "default").give("close shpo")


def duel(tmp_path, action, words):
    (tmp_path / "bot.lap").write_text(f"((DC life (drives ((only {action})))))")
    return wits.Match("deathmatch", tmp_path / "bot.lap", "easy", minutes=2, vocabulary=words)


def test_a_team_builds_its_own_actions_from_those_of_the_game(tmp_path):
    words = wits.Vocabulary()

    @words.action
    def hunt(bot):
        while True:
            if bot.ask("SeePlayer", "enemy"):
                bot.memory["met"] = bot.ask("Health")
                bot.do("ShootPlayer")
            else:
                bot.do("RunRandomly")
            yield

    match = duel(tmp_path, "hunt", words)
    [own] = match.play().teams[0].agents
    assert own.fault is None and own.damage > 0 and own.distance > 1000
    assert 0 < match.bots[0].memory["met"] <= 199
    with pytest.raises(RuntimeError, match="only in its own"):
        match.bots[0].ask("Health")


@pytest.mark.parametrize("deed, error, text", [
    (lambda bot: bot.ask("Helth"), wits.Error, "did you mean 'Health'"),
    (lambda bot: bot.do("ChangeWeapon", "flack"), wits.Error, "did you mean 'FLAK'"),
    (lambda bot: bot.do("ChangeWeapon"), wits.Error, "takes 1 argument, not 0"),
    (lambda bot: bot.ask("Health", 1), wits.Error, "takes 0 arguments, not 1"),
    (lambda bot: bot.do("own"), RecursionError, "recursion"),
    (lambda bot: bot._match.step(), wits.Error, "during a step"),
    (lambda bot: {}["key"], KeyError, "key"),
])
def test_a_mistake_in_an_action_comes_out_of_the_match(tmp_path, deed, error, text):
    words = wits.Vocabulary()
    words.action("own")(deed)
    match = duel(tmp_path, "own", words)
    with pytest.raises(error, match=text):
        match.play()
    assert "a callback raised" in match.play().teams[0].agents[0].fault


def test_a_name_of_the_game_cannot_be_taken(tmp_path):
    words = wits.Vocabulary()
    words.action("Jump")(lambda bot: Result.FINISHED)
    with pytest.raises(wits.Error, match="Jump"):
        duel(tmp_path, "Jump", words)


def test_a_bot_is_of_no_use_outside_its_own_match():
    bot = wits.Match("deathmatch", "easy", "easy").bots[0]
    words = wits.Vocabulary()
    words.action("peek")(lambda agent: bot.ask("SeePlayer"))
    crowd = wits.Crowd()
    crowd.add(wits.Brain("a.asl", words, text="!go. +!go <- peek."))
    with pytest.raises(RuntimeError, match="only in its own"):
        crowd.tick(0)


def test_the_end_of_a_match_stops_generators(tmp_path):
    words = wits.Vocabulary()
    story = []

    @words.action
    def wait(bot):
        story.append("start")
        try:
            while True:
                yield
        finally:
            story.append(bot.ask("PlaceInTeam"))

    match = duel(tmp_path, "wait", words)
    standing = match.play()
    assert story[-1] == 1 and story.count("start") == story.count(1)
    assert match.play() == standing
