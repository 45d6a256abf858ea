using System;
using System.Collections.Generic;
using Wits;

enum Pace { Slow = 10, FastWalk = -3 }

// A character that writes down all that it is made to do.
class Actor
{
    public static readonly Vocabulary Words = new Vocabulary(typeof(Actor));

    readonly List<string> diary = new List<string>();

    public Agent Agent { get; set; }
    public Action Beginning { get; set; }
    public Action During { get; set; }
    public Action Stopping { get; set; }

    [Sense(Description = "Whether it is in danger.")] public bool Alarmed { get; set; }
    [Sense] public Pace Pace { get; set; } = Pace.FastWalk;
    [Sense] public string Motto { get; set; } = "žít";
    [Sense] public Actor Friend { get; set; }
    [Sense] public Value Thought { get; set; }

    public static Brain Plan(string drives) =>
        Brain.Parse("test.lap", $"((DC life (drives {drives})))", Words);

    public static Actor Join(Crowd crowd, Brain brain, string name = null)
    {
        var actor = new Actor();
        actor.Agent = crowd.Add(brain, new AgentOptions { Name = name }, actor);
        return actor;
    }

    public string TakeDiary()
    {
        string all = string.Join("; ", diary);
        diary.Clear();
        return all;
    }

    [Action]
    Result Travel([Describe("In metres.")] double distance, Pace pace = Pace.Slow)
    {
        diary.Add($"run {distance} {pace}");
        During?.Invoke();
        return Result.Running;
    }

    [OnStart(nameof(Travel))] void SetOff(double distance) => diary.Add($"start {distance}");

    [OnRestore(nameof(Travel))] void GoOn() => diary.Add("restored");

    [OnStart(nameof(Travel)), OnRestore(nameof(Travel))] void Begin() => Beginning?.Invoke();

    [OnStop(nameof(Travel))]
    void Halt(StopReason reason)
    {
        diary.Add($"stop {reason}");
        Stopping?.Invoke();
    }

    [Action]
    Result Say(Value what)
    {
        diary.Add(what.ToString());
        return Result.RunningOnce;
    }

    [Action] void Mix(int count, bool loud, string text = "hm", float part = 0.5f) =>
        diary.Add($"{count} {loud} {text} {part}");

    [Action] bool Attempt(bool works) => works;

    [Action] void Greet(Actor other) => diary.Add($"greets {other?.Motto}");

    [Function] double Twice(double number) => 2 * number;
}
