using System;
using System.Linq;
using UnityEngine;
using Wits;
using static Check;

static class PlanningTests
{
    static Schema Move => new Schema("move", "?from ?to - place").Needs("at", "?from")
        .Needs("road", "?from ?to").NeedsNot("shut", "?to")
        .Adds("at", "?to").Removes("at", "?from");

    // From a to d: directly, or by b and c.
    static Problem Trip(Domain domain) =>
        new Problem(domain).Tag("place", "a", "b", "c", "d").Fact("at", "a")
            .Fact("road", "a", "b").Fact("road", "b", "c").Fact("road", "c", "d")
            .Fact("road", "a", "d").Goal("at", "d");

    public static void EveryMethodFindsAPlan()
    {
        foreach (SearchMethod method in Enum.GetValues(typeof(SearchMethod)))
        {
            Equal("d", Trip(new Domain(Move)).Solve(method).Steps.Last().Objects[1]);
        }
        Plan best = Trip(new Domain(Move)).Solve();
        Equal("(move a d) 1 True", $"{best} {best.Cost} {best.IsOptimal}");
        Equal("(move a d)", Trip(Domain.Parse("d.pddl", new Domain(Move).Text)).Solve().ToString());
    }

    public static void CostsChooseAndForbid()
    {
        Problem trip = Trip(new Domain(Move));
        Plan round = trip.Solve(cost: (step, usual) => $"{step}" == "(move a d)" ? 7 : usual);
        Equal("(move a b) (move b c) (move c d) 3", $"{round} {round.Cost}");
        Equal(null, trip.Solve(cost: (step, usual) => double.PositiveInfinity));
        Throws<ArgumentException>("costs -1", () => trip.Solve(cost: (step, usual) => -1));
        Throws<TimeoutException>("mine",
            () => trip.Solve(cost: (step, usual) => { throw new TimeoutException("mine"); }));
    }

    public static void ASearchTakesTurnsAndOutlivesItsDomain()
    {
        var domain = new Domain(Move);
        var search = new Search(Trip(domain));
        domain.Dispose();
        Equal(SearchOutcome.Paused, search.Run(0));
        Equal(null, search.BestPlan());
        Equal(SearchOutcome.Found, search.Run(100));
        Equal("(move a d)", search.BestPlan().ToString());
        search.Dispose();
        Throws<ObjectDisposedException>("Search", () => search.Run(1));
    }

    public static void NoPlanIsExplained()
    {
        var search = new Search(Trip(new Domain(Move)).Fact("shut", "d"));
        Equal(SearchOutcome.NoPlan, search.Run(100));
        Contains("(shut d)", search.Explain());
    }

    public static void GameObjectsOfOneNameStayApart()
    {
        GameObject[] rooms = Enumerable.Range(0, 3)
            .Select(_ => new GameObject("Room (1)") { tag = "place" }).ToArray();
        Plan plan = new Problem(new Domain(Move)).TagFromScene("place").Fact("at", rooms[0])
            .Fact("road", rooms[0], rooms[2]).GoalNot("at", rooms[0]).Solve();
        Equal(true, plan.Steps.Single().Objects.SequenceEqual(new[] { rooms[0], rooms[2] }));
    }

    public static void TagsNestAndConstantsAreStrings()
    {
        Schema arm = new Schema("arm", "?with - weapon", 2).Needs("at", "home").Adds("armed");
        var domain = new Domain(new[] { arm, Move }, "knife gun - weapon", "home - place");
        Plan plan = new Problem(domain).Tag("gun", 45).Tag("place", "inn").Fact("at", "inn")
            .Fact("road", "inn", "home").Goal("armed").Solve();
        Equal("(move inn home) (arm 45) 3", $"{plan} {plan.Cost}");
    }

    public static void MistakesAreNamed()
    {
        Problem trip = Trip(new Domain(Move));
        Throws<ArgumentException>("no predicate 'raod'", () => trip.Fact("raod", "a", "b"));
        Throws<ArgumentException>("'at' has 1 parameters, not 2", () => trip.Goal("at", "a", "b"));
        Throws<ArgumentException>("no tag 'gun'", () => trip.Tag("gun", "a"));
        Throws<ArgumentNullException>("", () => trip.Fact("at", new object[] { null }));
        Throws<WitsException>("?nowhere",
            () => new Domain(new Schema("go").Adds("at", "?nowhere")));
        Throws<WitsException>("d.pddl:1:", () => Domain.Parse("d.pddl", "(define (domain"));
        Domain typed =
            Domain.Parse("d", "(define (domain d) (:types place) (:predicates (at ?x - place)))");
        Throws<ArgumentException>("(at moon) cannot be stated",
            () => new Problem(typed).Fact("at", "moon").Solve());
    }
}
