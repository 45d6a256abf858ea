using System;
using System.Linq;
using System.Threading;
using Wits;
using Wits.Interop;
using static Check;

static class LifetimeTests
{
    const string Walk = "((DC life (drives ((go travel(1))))))";

    // On a thread of its own, whose stack the collector will not mistake for references.
    static void Abandon(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    public static void AnyOrderOfDisposalStopsAnActionOnce()
    {
        var draw = new Random(13);
        for (int round = 0; round < 100; round++)
        {
            var words = new Vocabulary(typeof(Actor));
            Brain brain = Brain.Parse("a.lap", Walk, words);
            var crowd = new Crowd();
            Actor actor = Actor.Join(crowd, brain);
            crowd.Tick(0);
            var all = new IDisposable[] { words, brain, crowd, actor.Agent };
            foreach (IDisposable each in all.Concat(all).OrderBy(_ => draw.Next()))
            {
                each.Dispose();
                if (actor.Agent.Exists) crowd.Tick(1);
            }
            Equal(1, actor.TakeDiary().Split(';').Count(entry => entry == " stop Destroyed"));
            Throws<ObjectDisposedException>("Crowd", () => crowd.Tick(2));
            Throws<ObjectDisposedException>("Agent", () => actor.Agent.AddFact("late"));
            Throws<ObjectDisposedException>("Brain", () => new Crowd().Add(brain, actor));
        }
    }

    public static void ChildrenAreDestroyedFirstAndOnce()
    {
        string order = "";
        Func<Handle, int, Handle> make =
            (above, id) => new Handle("test", (IntPtr)id, p => order += p, above);
        Handle parent = make(null, 1);
        Handle child = make(parent, 2);
        parent.Dispose();
        parent.Dispose();
        Equal("", order);
        child.Dispose();
        Equal("21", order);
        Abandon(() => make(make(make(null, 3), 4), 5));
        Equal("21543", order);
    }

    public static void AnAbandonedCrowdIsCollectedWithoutCallingTheGame()
    {
        WeakReference left = null;
        int stops = 0;
        Abandon(() =>
        {
            var crowd = new Crowd();
            Actor.Join(crowd, Brain.Parse("a.lap", Walk, new Vocabulary(typeof(Actor))))
                .Stopping = () => stops++;
            crowd.Tick(0);
            left = new WeakReference(crowd);
        });
        Equal(false, left.IsAlive);
        Equal(0, stops);
    }

    public static void ACrowdOutlivesItsCollectedBrain()
    {
        var crowd = new Crowd();
        Actor actor = null;
        Abandon(() =>
            actor = Actor.Join(crowd, Brain.Parse("a.lap", Walk, new Vocabulary(typeof(Actor)))));
        crowd.Tick(0);
        Equal("start 1; run 1 Slow", actor.TakeDiary());
    }

    public static void DisposingFromAnActionWaitsForTheTick()
    {
        var crowd = new Crowd();
        Actor[] actors = Enumerable.Range(0, 2)
            .Select(_ => Actor.Join(crowd, Actor.Plan("((go travel(1)))"))).ToArray();
        actors[0].During = actors[0].Agent.Dispose;
        crowd.Tick(0);
        Equal("start 1; run 1 Slow; stop Destroyed", actors[0].TakeDiary());
        actors[1].During = crowd.Dispose;
        actors[1].Stopping = () => { throw new TimeoutException("in stop"); };
        Throws<TimeoutException>("in stop", () => crowd.Tick(1));
        Equal("start 1; run 1 Slow; run 1 Slow; stop Destroyed", actors[1].TakeDiary());
        Throws<ObjectDisposedException>("Crowd", () => crowd.Tick(2));
    }

    public static void ASteadyTickMakesNoGarbage()
    {
        var crowd = new Crowd();
        var busy = new Busy();
        Brain brain = Brain.Parse("a.lap", @"((DC life (drives
            ((odd (trigger ((self 0 !=) (idea 0 !=) (pace 'slow ==) (name ""busy"" ==)
                            (count(2) 1 ==)))
                  work(""hard"", ""fast_walk"", 1.5, true)))
            ((even work(""softly"", ""slow"", 2, false))))))", new Vocabulary(typeof(Busy)));
        busy.Agent = crowd.Add(brain, new AgentOptions { Name = "busy" }, busy);
        Func<int, long> allocatedBy = ticks =>
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < ticks; i++) crowd.Tick(busy.Runs);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        };
        Equal(true, allocatedBy(20) > 0); // So the measure can see garbage.
        Equal(0, allocatedBy(5000));
        Equal("5020 5019", $"{busy.Runs} {busy.Stops}");
    }

    sealed class Busy
    {
        readonly Value[] parts = new Value[2];

        public Agent Agent { get; set; }
        public int Runs { get; private set; }
        public int Stops { get; private set; }

        [Sense] Pace Pace => Pace.Slow;
        [Sense] string Name => "busy";
        [Sense] Busy Self => this;
        [Sense] Value Idea => Value.Term("idea", parts);
        [Sense] int Count(int modulus) => Runs % modulus;

        [OnStop(nameof(Work))] void Stop(StopReason reason) => Stops++;

        [Action]
        Result Work(string how, Pace pace, float effort, Value loud)
        {
            parts[0] = Value.Of(this);
            parts[1] = how;
            Value fact = Value.Term("works", parts);
            Agent.AddFact(fact);
            if (Agent.Knows(fact) && Agent.RemoveFacts(fact)) Runs++;
            Agent.Perceive("effort", effort);
            Agent.Perceive("near", 2, parts);
            Agent.Post(loud);
            Agent.Send("busy", fact);
            Agent.Deliver("game", fact);
            return Result.Running;
        }
    }
}
