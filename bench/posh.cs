// What a tick of deathmatch.lap costs when its senses and actions are C#'s. See posh.c.
using System;
using System.Diagnostics;
using System.Linq;
using Wits;

sealed class Situation
{
    public double Health, Ammo, Distance;
    public bool SeeEnemy, Shooting, SeeItem, GoodWeapon;

    public static Situation Invent(Random draw) => new Situation
    {
        Health = 15 + draw.Next(100),
        Ammo = 5 * draw.Next(6),
        Distance = draw.Next(1000),
        SeeEnemy = draw.Next(10) < 4,
        Shooting = draw.Next(10) < 2,
        SeeItem = draw.Next(10) < 6,
        GoodWeapon = draw.Next(10) < 7,
    };
}

sealed class Bot
{
    const int Situations = 256;
    const int TicksPerSituation = 8;

    readonly Situation[] situations;
    Situation sees;

    public Bot(Random draw)
    {
        situations = Enumerable.Range(0, Situations).Select(_ => Situation.Invent(draw)).ToArray();
        sees = situations[0];
    }

    public int Ticks { get; private set; }

    [Sense] public double Health => sees.Health;
    [Sense] public double Ammo => sees.Ammo;
    [Sense] public double Distance => sees.Distance;
    [Sense] public bool Shooting => sees.Shooting;
    [Sense("see-enemy")] public bool SeeEnemy => sees.SeeEnemy;
    [Sense("see-item")] public bool SeeItem => sees.SeeItem;
    [Sense("good-weapon")] public bool GoodWeapon => sees.GoodWeapon;

    [Action] public Result Strafe() => Act();
    [Action] public Result Chase() => Act();
    [Action] public Result Wander() => Act();
    [Action("get-health")] public Result GetHealth() => Act();
    [Action("get-ammo")] public Result GetAmmo() => Act();
    [Action("get-weapon")] public Result GetWeapon() => Act();
    [Action("get-item")] public Result GetItem() => Act();
    [Action("stop-shooting")] public Result StopShooting() => Act();

    Result Act()
    {
        sees = situations[++Ticks / TicksPerSituation % Situations];
        return Result.Running;
    }
}

static class PoshBenchmark
{
    const int Rounds = 5;
    const int TicksARound = 500000;

    static int Main(string[] args)
    {
        if (args.Length != 1)
        {
            Console.Error.WriteLine("usage: posh.exe deathmatch.lap");
            return 2;
        }
        using (var vocabulary = new Vocabulary(typeof(Bot)))
        using (Brain brain = Brain.Load(args[0], vocabulary))
        {
            Console.WriteLine($"POSH through C#: {Measure(brain, 1):F0} ns a tick");
            Console.WriteLine($"  in a crowd of 1,000: {Measure(brain, 1000):F0} ns an agent");
        }
        return 0;
    }

    static double Measure(Brain brain, int count)
    {
        var draw = new Random(1);
        Bot[] bots = Enumerable.Range(0, count).Select(_ => new Bot(draw)).ToArray();
        double best = double.PositiveInfinity;
        int now = 0;
        using (var crowd = new Crowd())
        using (Process self = Process.GetCurrentProcess())
        {
            foreach (Bot bot in bots) crowd.Add(brain, bot);
            for (int round = 0; round < Rounds; round++)
            {
                TimeSpan started = self.TotalProcessorTime;
                for (int tick = 0; tick < TicksARound / count; tick++) crowd.Tick(now++);
                best = Math.Min(best, (self.TotalProcessorTime - started).TotalSeconds);
            }
        }
        if (bots.Any(bot => bot.Ticks != now))
        {
            throw new InvalidOperationException("A bot missed a tick.");
        }
        return best / TicksARound * 1e9;
    }
}
