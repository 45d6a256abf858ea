using System;
using Wits;
using static Check;

static class WordTests
{
    static string Play(Brain brain, int ticks = 1, Action<Actor> prepare = null)
    {
        using (var crowd = new Crowd())
        {
            Actor actor = Actor.Join(crowd, brain);
            prepare?.Invoke(actor);
            for (int tick = 0; tick < ticks; tick++) crowd.Tick(tick);
            return actor.TakeDiary();
        }
    }

    static string Goal(string body, Action<Actor> prepare = null) =>
        Play(Brain.Parse("test.asl", $"!go. +!go <- {body}. -!go <- say(failed).", Actor.Words), 9,
            prepare);

    public static void ALastingActionStartsRunsAndStops()
    {
        var crowd = new Crowd();
        Actor actor = Actor.Join(crowd, Actor.Plan(
            "((flee (trigger ((alarmed))) travel(9, \"fast_walk\"))) ((stroll travel(2)))"));
        crowd.Tick(0);
        crowd.Tick(1);
        actor.Alarmed = true;
        crowd.Tick(2);
        crowd.Dispose();
        Equal("start 2; run 2 Slow; run 2 Slow; stop Interrupted; " +
              "start 9; run 9 FastWalk; stop Destroyed", actor.TakeDiary());
    }

    public static void ParametersAreConverted()
    {
        Equal("3 True hm 0.5; -1 False žluť 2",
              Goal("mix(3, true); mix(-1, false, \"žluť\", 2)"));
        Equal("at([1,\"a\"],b)", Goal("say(at([1, \"a\"], b))"));
        Throws<InvalidCastException>("passed 1.5 for an int", () => Goal("mix(1.5, true)"));
    }

    public static void ABooleanSaysWhetherAnActionWorked() =>
        Equal("one; failed", Goal("attempt(true); say(one); attempt(false); say(two)"));

    public static void SensesAnswerInEachType()
    {
        Equal("fast_walk; \"žít\"; 8",
            Goal(".pace(P); say(P); .motto(M); say(M); .twice(4, N); say(N)"));
        Equal("greets mate",
            Goal(".friend(F); greet(F)", me => me.Friend = new Actor { Motto = "mate" }));
        Equal("of([2,true])",
            Goal(".thought(T); say(T)", me => me.Thought = Value.Term("of", Value.List(2, true))));
        Throws<InvalidCastException>("Pace has no name for 0",
            () => Goal(".pace(P)", me => me.Pace = 0));
    }

    public static void EveryEngineRuns()
    {
        BrainOptions files = Files(
            "ai/a.lap", "((DC life (drives ((go errand)))))",
            "ai/errand.asl", "{include(\"lib/hello.asl\")} !hello.",
            "ai/lib/hello.asl", "+!hello <- say(included).",
            "a.puml", "@startuml\n[*] --> A\nA : do / say('diagram')\n@enduml",
            "a.scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml' " +
                       "xmlns:wits='urn:wits:chart' version='1.0'>" +
                       "<state id='a'><wits:do action='say(3)'/></state></scxml>",
            "a.rules", "(=> (not (tired)) (upload-cmd say rules))",
            "a.goap", "(define (agent a) (:domain \"d.pddl\") (:objects plan) " +
                      "(:goal g :achieve (said plan)))",
            "d.pddl", "(define (domain d) (:predicates (said ?x)) " +
                      "(:action say :parameters (?x) :effect (said ?x)))");
        Contains("included", Play(Brain.Load("ai/a.lap", Actor.Words, files), 3));
        Contains("diagram", Play(Brain.Load("a.puml", Actor.Words, files), 3));
        Contains("3", Play(Brain.Load("a.scxml", Actor.Words, files), 3));
        Contains("rules", Play(Brain.Load("a.rules", Actor.Words, files), 3));
        Contains("plan", Play(Brain.Load("a.goap", Actor.Words, files), 3));
    }

    public static void AWrongBrainIsLocated()
    {
        WitsException thrown =
            Throws<WitsException>("test.lap:1:24: error", () => Actor.Plan("((go travle(1)))"));
        Equal(Status.Input, thrown.Status);
        Diagnostic found = thrown.Diagnostics[0];
        Equal("unknown-action test.lap 1 24",
            $"{found.Code} {found.Path} {found.Line} {found.Column}");
        Contains("travel", found.Message);
        Throws<WitsException>("fast_walk", () => Actor.Plan("((go travel(1, \"crawl\")))"));
        Equal(Status.NotFound,
            Throws<WitsException>("none.lap", () => Brain.Load("none.lap", null)).Status);
        Throws<WitsException>("empty.lap", () => Brain.Parse("empty.lap", "", null));
        Throws<ArgumentException>("NUL", () => Brain.Load("a\0.lap", null));
        Throws<TimeoutException>("slow disk", () => Brain.Load(
            "a.lap", null,
                new BrainOptions { Files = _ => { throw new TimeoutException("slow disk"); } }));
    }

    public static void TheExportHasDescriptionsAndChoices()
    {
        string json = Actor.Words.Export();
        foreach (string part in new[] { "Whether it is in danger.", "In metres.", "\"fast_walk\"",
            "\"twice\"" })
        {
            Contains(part, json);
        }
    }

    public static void AWrongMarkIsNamed()
    {
        Throws<ArgumentException>("Static.Go cannot be static",
            () => new Vocabulary(typeof(Static)));
        Throws<ArgumentException>("OddType.When uses DateTime",
            () => new Vocabulary(typeof(OddType)));
        Throws<ArgumentException>("OddResult.Go must return Result",
            () => new Vocabulary(typeof(OddResult)));
        Throws<ArgumentException>("Orphan.Begin names 'Go'", () => new Vocabulary(typeof(Orphan)));
        Throws<ArgumentException>("take (StopReason) or fewer",
            () => new Vocabulary(typeof(OddStop)));
        Throws<ArgumentException>("String is not a class with",
            () => new Vocabulary(typeof(string)));
        Throws<WitsException>("alarmed", () => new Vocabulary(typeof(Actor), typeof(Heir)));
        Throws<ArgumentException>("of the class Actor",
            () => new Crowd().Add(Actor.Plan("((go say(1)))"), "me"));
    }

    public static void WordsComeFromBasesAndFromSeveralParts()
    {
        var heir = new Heir();
        var crowd = new Crowd();
        var words = new Vocabulary(typeof(Heir), typeof(Override));
        crowd.Add(Brain.Parse("a.asl", "!go. +!go <- .hp_left(H); say(H).", words), new Override(),
            heir);
        crowd.Tick(0);
        Equal("2", heir.TakeDiary());
    }

    sealed class Static { [Action] public static void Go() { } }
    sealed class OddType { [Sense] public DateTime When() => DateTime.MinValue; }
    sealed class OddResult { [Action] public int Go() => 1; }
    sealed class Orphan { [OnStart("Go")] public void Begin() { } }
    sealed class Heir : Actor { }
    class Virtual { [Sense] public virtual int HPLeft => 1; }
    sealed class Override : Virtual { [Sense] public override int HPLeft => 2; }

    sealed class OddStop
    {
        [Action] public void Go() { }
        [OnStop(nameof(Go))] public void End(int why) { }
    }
}
