using System;
using System.Collections.Generic;
using System.Linq;
using Wits;
using static Check;
using static Wits.Value;

static class AgentTests
{
    static Brain Walker => Actor.Plan("((go travel(1)))");

    static string Facts(Agent agent) => string.Join(" ", agent.Facts(Any));

    static Value Invent(Random draw, int depth)
    {
        Func<Value[]> parts = () =>
            Enumerable.Range(0, draw.Next(5)).Select(_ => Invent(draw, depth - 1)).ToArray();
        switch (draw.Next(depth > 0 ? 8 : 6))
        {
            case 0: return draw.Next(2) == 0;
            case 1: return draw.NextDouble() * 1e9;
            case 2: return Text(new string('€', draw.Next(200)));
            case 3: return "name" + draw.Next(99);
            case 4: return Of(new object());
            case 5: return Nil;
            case 6: return List(parts());
            default: return Term(new string('語', 1 + draw.Next(40)), parts());
        }
    }

    public static void AnyValueComesBackAsItWent()
    {
        var draw = new Random(13);
        Agent agent = Actor.Join(new Crowd(), Walker).Agent;
        for (int i = 0; i < 500; i++)
        {
            Value fact = Term("holds", Invent(draw, 4));
            agent.AddFact(fact);
            Equal(fact, agent.Facts(Any).Single());
            Equal(true, agent.RemoveFacts(fact));
            Equal(false, agent.RemoveFacts(fact));
        }
    }

    public static void WrongValuesAreRefused()
    {
        Agent agent = Actor.Join(new Crowd(), Walker).Agent;
        var parts = new Value[1];
        parts[0] = Term("loop", parts);
        Throws<ArgumentException>("nests", () => agent.AddFact(parts[0]));
        Throws<ArgumentException>("unlike 3", () => agent.AddFact(3));
        Throws<ArgumentException>("not facts of 2", () => agent.Perceive("at", 2, parts));
        Throws<InvalidCastException>("hall is not a number",
            () => Equal(0, ((Value)"hall").Number));
        Throws<ArgumentOutOfRangeException>("A time", () => agent.Crowd.Tick(double.NaN));
        Throws<ArgumentException>("do not fit", () => agent.Crowd.Add(
            Walker, new AgentOptions { Arguments = new Value[] { 1 } }, new Actor()));
        Actor.Join(agent.Crowd, Walker, "twin");
        Throws<WitsException>("already an agent called 'twin'",
            () => Actor.Join(agent.Crowd, Walker, "twin"));
        Equal("", Facts(agent));
    }

    public static void PerceptsReplaceEachOtherAndFactsAreShared()
    {
        Agent agent = Actor.Join(new Crowd(), Walker).Agent;
        agent.Perceive("at", 2, new Value[] { "a", 1, "b", 2 });
        agent.Perceive("at", 2, new Value[] { "b", 2 });
        agent.Perceive("health", 80);
        agent.Crowd.AddFact("night");
        agent.Share("rain");
        Equal("at(b,2) health(80) night rain", Facts(agent));
        agent.Perceive("health", Nil);
        Equal(true, agent.Crowd.RemoveFacts("rain") && agent.Unshare("night"));
        Equal("at(b,2)", Facts(agent));
        Equal(false, agent.Knows(Term("at", "a", Any)));
    }

    public static void MailAndEventsArriveWhenDue()
    {
        var crowd = new Crowd();
        Actor ann = Actor.Join(crowd, Walker, "ann");
        Actor bob = Actor.Join(crowd, Walker, "bob");
        var read = new List<string>();
        bob.During = () =>
        {
            for (int i = 0; bob.Agent.TryGetMessage(i, out Message m); i++)
            {
                read.Add($"{m.Sender}/{m.Verb}/{m.Content}");
            }
        };
        Equal(true, ann.Agent.Send("bob", Term("hello", 1)));
        Equal(false, ann.Agent.Send("nobody", "hello"));
        bob.Agent.Post("late", 2);
        bob.Agent.Post("never", 2);
        bob.Agent.Cancel("never");
        crowd.Tick(1);
        Equal("ann/tell/hello(1)", string.Join(" ", read));
        crowd.Tick(2);
        Equal("//late", string.Join(" ", read.Skip(1)));
    }

    public static void OptionsSleepAndPrintingReachTheBrain()
    {
        var crowd = new Crowd();
        string printed = null;
        crowd.Printed += (agent, line) => printed = $"{agent.Name}: {line}";
        Brain brain = Brain.Parse("a.asl",
            "{parameter(n, 1)} !go. +!go <- .parameter(n, N); .print(N).", null);
        crowd.Add(brain, new AgentOptions { Name = "ann", Arguments = new Value[] { 5 } }).Sleep(2);
        crowd.Tick(1);
        Equal(null, printed);
        crowd.Tick(2);
        Equal("ann: 5", printed);
        Func<ulong, double> draw = seed => new Crowd(seed).Add(brain).NextRandom();
        Equal(true, draw(1).Equals(draw(1)) && !draw(1).Equals(draw(2)));
    }

    public static void AnExceptionComesBackFromTheTickAfterTheOthersRan()
    {
        var crowd = new Crowd();
        Actor broken = Actor.Join(crowd, Walker);
        Actor sound = Actor.Join(crowd, Walker);
        var mine = new TimeoutException("mine");
        broken.During = () => { throw mine; };
        Equal(mine, Throws<TimeoutException>("mine", () => crowd.Tick(0)));
        Contains("Actor.Travel", mine.StackTrace);
        Equal("start 1; run 1 Slow", sound.TakeDiary());
        Equal(Outcome.Faulted, broken.Agent.Outcome);
        Contains("test.lap:1:24: TimeoutException: mine", broken.Agent.Fault);
        crowd.Tick(1);
        broken.Agent.Restart();
        sound.During = () => crowd.Tick(9);
        var both = Throws<AggregateException>("", () => crowd.Tick(2)).InnerExceptions;
        Equal(1, both.Count(each => each == mine));
        Equal(Status.Busy, both.OfType<WitsException>().Single().Status);
    }

    public static void AnExceptionInAnyOtherCallbackComesBackToo()
    {
        var crowd = new Crowd();
        Actor actor = Actor.Join(crowd, Walker);
        crowd.Tick(0);
        byte[] save = actor.Agent.Save();
        actor.Agent.AddFact(Term("sees", Of(crowd)));
        Throws<TimeoutException>("find", () =>
            actor.Agent.Restore(actor.Agent.Save(), _ => { throw new TimeoutException("find"); }));
        actor.Beginning = () => { throw new TimeoutException("begin"); };
        Throws<TimeoutException>("begin", () => actor.Agent.Restore(save));
        actor.Agent.Restart();
        actor.TakeDiary();
        Throws<TimeoutException>("begin", () => crowd.Tick(1));
        Equal("start 1; stop Interrupted", actor.TakeDiary());

        crowd.Printed += (agent, line) => { throw new TimeoutException(line); };
        crowd.Add(Brain.Parse("a.asl", "!go. +!go <- .print(aloud).", null));
        Throws<TimeoutException>("aloud", () => crowd.Tick(2));
    }

    public static void AFaultIsAnException()
    {
        var crowd = new Crowd();
        Actor.Join(crowd, Actor.Plan("((spin attempt(true)))"));
        Equal("stall",
            Throws<WitsException>("test.lap:1:", () => crowd.Tick(0)).Diagnostics[0].Code);
    }

    public static void ASaveLoadsInAnotherCrowdWhoseAgentsCameInAnotherOrder()
    {
        var first = new Crowd();
        first.Entities.Register("old door", 7);
        Actor.Join(first, Walker, "ann").Agent.AddFact(Term("likes", Of("old door")));
        Actor.Join(first, Walker, "bob");
        first.Tick(0);

        var second = new Crowd();
        second.Entities.Register("new door", 7);
        Actor extra = Actor.Join(second, Walker, "extra");
        Actor bob = Actor.Join(second, Walker, "bob");
        Actor ann = Actor.Join(second, Walker, "ann");
        second.Restore(first.Save());
        second.Tick(1);
        Equal("restored; run 1 Slow", ann.TakeDiary());
        Equal("likes(<new door>)", Facts(ann.Agent));
        Equal("", Facts(bob.Agent));
        Equal(false, extra.Agent.Exists);
        extra.Agent.Dispose();
        Equal(true, ann.Agent.Exists);

        bob.Agent.Restore(ann.Agent.Save(), id => id == 7 ? "gate" : null);
        Equal("likes(<gate>)", Facts(bob.Agent));
        Throws<WitsException>("save", () => second.Restore(first.Save().Skip(1).ToArray()));
        Throws<WitsException>("ann", () => new Crowd().Restore(first.Save()));
        Throws<ArgumentException>("already belongs", () => second.Entities.Register("gate", 7));
        second.Entities.Forget("gate");
        Equal("likes(nil)", Facts(bob.Agent));
    }

    public static void ReloadingKeepsWhatIsStillThere()
    {
        var crowd = new Crowd();
        Brain brain = Walker;
        Brain edited = Actor.Plan("((flee (trigger ((alarmed))) say(1))) ((go travel(1)))");
        Actor actor = Actor.Join(crowd, brain);
        var notes = new List<Diagnostic>();
        crowd.Warned += notes.Add;
        crowd.Tick(0);
        crowd.Reload(brain, edited);
        crowd.Tick(1);
        Equal(edited, actor.Agent.Brain);
        actor.Agent.Reload(Actor.Plan("((talk say(2)))"));
        crowd.Tick(2);
        Equal("start 1; run 1 Slow; run 1 Slow; stop Reloaded; 2", actor.TakeDiary());
        Contains("travel", string.Join("\n", notes));
        Equal(true, brain.Fingerprint == Walker.Fingerprint &&
            brain.Fingerprint != edited.Fingerprint);
    }
}
