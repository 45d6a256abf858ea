import gc
import json
import logging
import pickle
import threading
from pathlib import Path
from typing import Literal

import pytest

import wits
from wits import Result, Term

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"


def always(action):
    return f"((DC life (drives ((only {action})))))"


def start(path, text, words=None, character=None):
    crowd = wits.Crowd()
    return crowd, crowd.add(wits.Brain(path, words, text=text), character, name="ann")


def test_the_guard_walks_as_it_does_in_c():
    words = wits.Vocabulary()
    story = []

    class Guard:
        post = 0
        steps = 2

        @words.sense
        def energy(self) -> int:
            return self.steps

        @words.action
        def patrol(self):
            self.steps -= 1
            self.post += 1
            story.append(f"walks to post {self.post}")
            return Result.RUNNING

        @words.action
        def nap(self):
            self.steps = 3
            story.append(f"naps at post {self.post}")
            return Result.RUNNING_ONCE

    crowd = wits.Crowd()
    crowd.add(wits.Brain(EXAMPLES / "guard.lap", words), Guard())
    del words, Guard
    gc.collect()
    for second in range(8):
        crowd.tick(second)
    assert story == (EXAMPLES / "guard.txt").read_text().splitlines()


DOMAIN = """(define (domain d) (:predicates (ready) (said ?what))
  (:action say :parameters (?what) :precondition (ready) :effect (said ?what)))"""


@pytest.mark.parametrize("engine, path, text", [
    ("posh", "a.lap", '((DC life (drives ((go (trigger ((mood "calm" ==))) say("hello"))))))'),
    ("chart", "a.puml", "@startuml\n[*] --> A\nA --> B : [mood == 'calm'] / say('hello')\n@enduml"),
    ("rules", "a.rules", '(=> (and (ready) (func mood "calm")) (say hello 1) (upload-cmd say))'),
    ("bdi", "a.asl", '+ready : .mood("calm") <- say(hello).'),
    ("goap", "a.goap", '(define (agent a) (:domain "d.pddl") (:objects hello)'
                       " (:goal greet :achieve (said hello)))"),
])
def test_every_engine_senses_and_acts(engine, path, text, tmp_path):
    words = wits.Vocabulary()
    said = []
    words.sense("mood")(lambda agent: "calm")

    @words.action
    def say(agent, what: str, *rest):
        said.append(what)
        return Result.RUNNING_ONCE

    (tmp_path / "d.pddl").write_text(DOMAIN)
    (tmp_path / path).write_text(text)
    brain = wits.Brain(tmp_path / path, words)
    crowd = wits.Crowd()
    crowd.add(brain).add_fact("ready")
    for tick in range(3):
        crowd.tick(tick)
    assert (brain.engine, said[:1]) == (engine, ["hello"])


def test_annotations_check_a_brain_as_it_loads():
    words = wits.Vocabulary()
    calls = []

    @words.action("go-to")
    def go_to(agent, distance: float, gait: Literal["walk", "run"] = "walk"):
        """Goes there.

        This part is for programmers."""
        calls.append((distance, gait))
        return Result.RUNNING_ONCE

    with pytest.raises(wits.Error, match="did you mean 'run'") as caught:
        wits.Brain("a.lap", words, text="\n" + always('go-to($distance=2, $gait="rnu")'))
    assert [(each.path, each.line) for each in caught.value.diagnostics] == [("a.lap", 2)]
    start("a.lap", always("go-to($distance=2.5)"), words)[0].tick(0)
    assert calls == [(2.5, "walk")]
    assert json.loads(words.to_json())["words"][0]["description"] == "Goes there."
    with pytest.raises(wits.Error, match="go-to"):
        words.action("go-to")(go_to)
    with pytest.raises(TypeError, match="first parameter"):
        words.sense(lambda: 1)


class Tired(Exception):
    pass


def test_an_exception_comes_back_as_itself_and_takes_out_one_agent():
    words = wits.Vocabulary()
    raised = Tired("too far")
    worked = []

    @words.action
    def work(agent):
        if agent.name == "first":
            raise raised
        worked.append(agent.name)
        return Result.RUNNING

    brain = wits.Brain("a.lap", words, text=always("work"))
    crowd = wits.Crowd()
    first, _ = crowd.add(brain, name="first"), crowd.add(brain, name="second")
    with pytest.raises(Tired) as caught:
        crowd.tick(0)
    assert caught.value is raised and caught.traceback[-1].name == "work"
    assert first.fault.startswith("a.lap:1:") and first.fault.endswith("a callback raised Tired")
    crowd.tick(1)
    assert worked == ["second", "second"]


@pytest.mark.parametrize("kind, answer", [("action", 1), ("action", "done"), ("sense", {})])
def test_a_wrong_answer_is_a_type_error(kind, answer):
    words = wits.Vocabulary()
    getattr(words, kind)("word")(lambda agent: answer)
    text = "!go. +!go : .word." if kind == "sense" else "!go. +!go <- word."
    with pytest.raises(TypeError):
        start("a.asl", text, words)[0].tick(0)


def dig_words(story):
    words = wits.Vocabulary()
    words.sense("alarm")(lambda agent: agent.facts("alarm") != [])
    words.action("hide")(lambda agent: Result.RUNNING)

    @words.action
    def dig(agent):
        try:
            for depth in range(3):
                story.append(depth)
                yield
        finally:
            story.append("stop")

    return words


DIGGER = "((DC life (drives ((flee (trigger ((alarm))) hide)) ((work dig)))))"


def test_a_generator_lasts_and_is_stopped_once():
    story = []
    crowd, ann = start("a.lap", DIGGER, dig_words(story))
    with crowd:
        for tick in range(5):
            crowd.tick(tick)
        ann.add_fact("alarm")
        crowd.tick(5)
        assert (story, ann.actions) == ([0, 1, 2, "stop", 0, 1, "stop"], ["hide"])
        ann.remove_facts("alarm")
        crowd.tick(6)
    assert story[7:] == [0, "stop"] and not ann.exists and crowd.agents == []
    with pytest.raises(wits.Error):
        ann.add_fact("alarm")


def test_a_generator_goes_on_through_a_reload_and_starts_again_after_a_restore():
    story = []
    words = dig_words(story)
    crowd, ann = start("a.lap", DIGGER, words)
    crowd.tick(0)
    ann.reload(wits.Brain("a.lap", words, text="; edited\n" + DIGGER))
    crowd.tick(1)
    assert story == [0, 1]
    ann.add_fact(Term("at", "hall"))
    save = crowd.save()
    with pytest.raises(wits.Error):
        crowd.restore(save[:-1])

    other = wits.Crowd()
    brain = wits.Brain("a.lap", words, text=DIGGER)
    extra, twin = other.add(brain, name="extra"), other.add(brain, name="ann")
    other.restore(save)
    other.tick(2)
    assert (story, twin.facts(), extra.exists) == ([0, 1, 0], [Term("at", "hall")], False)


def test_values_keep_their_kinds():
    _, ann = start("a.asl", "")
    fact = Term("all", None, True, 3, -2.5, "name", wits.Text("caf\u00e9"), wits.Entity(2**64 - 1),
                [1, [Term("inner", "x")]], list(range(5000)))
    ann.add_fact(fact)
    [back] = ann.facts(Term("all", *[...] * 9))
    assert back == fact == pickle.loads(pickle.dumps(fact))
    assert list(map(type, back)) == list(map(type, fact))
    circle = []
    circle.append(circle)
    with pytest.raises(RecursionError):
        ann.add_fact(Term("loop", circle))


def test_mail_timers_prints_and_warnings_reach_python(capsys, caplog):
    crowd, ann = start("a.asl", "+!greet(Who)[source(S)] <- .wait(1500); .print(Who, S); !lost.")
    assert crowd.tick(0) is None
    ann.send(Term("greet", "bob"), "achieve", sender="king")
    assert crowd.tick(1) == 2.5
    with caplog.at_level(logging.WARNING, "wits"):
        crowd.tick(2.5)
    assert capsys.readouterr().out == "[ann] bobking\n"
    assert caplog.records[0].diagnostic.path == "a.asl"


def test_a_callback_cannot_tick_its_own_crowd():
    words = wits.Vocabulary()
    words.action("again")(lambda agent: crowd.tick(1))
    crowd, _ = start("a.lap", always("again"), words)
    with pytest.raises(wits.Error, match="tick"):
        crowd.tick(0)


def test_threads_may_each_tick_a_crowd():
    words = wits.Vocabulary()
    meeting = threading.Barrier(2, timeout=60)

    @words.action
    def meet(notes):
        meeting.wait()
        notes.append(threading.get_ident())
        return Result.RUNNING

    def run(notes):
        crowd, _ = start("a.lap", always("meet"), words, notes)
        for tick in range(20):
            crowd.tick(tick)

    notes = [[], []]
    threads = [threading.Thread(target=run, args=(each,)) for each in notes]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert notes == [[thread.ident] * 20 for thread in threads]


def test_a_restore_revives_no_removed_agent_and_undoes_what_finally_did():
    words = wits.Vocabulary()

    @words.action
    def dig(agent):
        try:
            yield
        finally:
            agent.add_fact("late")

    brain = wits.Brain("a.lap", words, text=always("dig"))
    crowd = wits.Crowd()
    first = crowd.add(brain)
    save = crowd.save()
    first.remove()
    second = crowd.add(brain)
    crowd.tick(0)
    crowd.restore(save)
    assert (first.exists, crowd.agents, second.facts()) == (False, [second], [])


def test_an_interrupt_goes_before_an_error():
    words = wits.Vocabulary()

    @words.action
    def throw(exception):
        raise exception

    crowd, _ = start("a.lap", always("throw"), words, Tired())
    crowd.add(wits.Brain("a.lap", words, text=always("throw")), KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        crowd.tick(0)


@pytest.mark.parametrize("mistake", [
    lambda crowd, ann: wits.Crowd(seed=-1),
    lambda crowd, ann: wits.Crowd(frame_budget=2**64),
    lambda crowd, ann: crowd.add(wits.Brain("a.asl", text=""), budget=-1),
    lambda crowd, ann: crowd.add(wits.Brain("a.asl", text=""), budget=2**32 + 1),
    lambda crowd, ann: ann.add_fact(Term("a\0b", 1)),
])
def test_what_would_be_cut_short_is_refused(mistake):
    with pytest.raises(ValueError):
        mistake(*start("a.asl", ""))


def test_leaving_a_crowd_stops_every_action_though_one_raises():
    words = wits.Vocabulary()
    stopped = []

    @words.action
    def dig(agent):
        try:
            yield
        finally:
            stopped.append(agent.name)
            if agent.name == "ann":
                raise Tired

    crowd, _ = start("a.lap", always("dig"), words)
    crowd.add(wits.Brain("a.lap", words, text=always("dig")), name="bob")
    with pytest.raises(Tired), crowd:
        crowd.tick(0)
    assert (stopped, crowd.agents) == (["ann", "bob"], [])
