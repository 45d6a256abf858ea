using System.IO;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;
using Wits;
using static Check;

// The components, the importer and the sample, on the stand-in for Unity.
static class SceneTests
{
    static string Console => string.Join("\n", Scene.Console);

    static AssetImportContext Import(string path, string text = null)
    {
        if (text != null) File.WriteAllText(path, text);
        var context = new AssetImportContext(path);
        new BrainImporter().OnImportAsset(context);
        return context;
    }

    static Guard Place(AssetImportContext imported)
    {
        var guard = new GameObject("guard").AddComponent<Guard>();
        guard.GetComponent<WitsAgent>().Brain = (BrainAsset)imported?.mainObject;
        return guard;
    }

    static string Going(int x) => $"((DC life (drives ((go walk_to({x}, 0))))))";

    public static void TheSampleWalksRunsAndRests()
    {
        Guard guard = Place(Import("Assets/guard.lap"));
        Scene.Play(17); // The crowd is made in the first frame.
        Equal(4, guard.transform.position.x);
        Scene.Play(8);
        Equal(0, guard.transform.position.x);
        Scene.Play(16 + 16);
        Equal("4 0", $"{guard.transform.position.x} {guard.Energy}");
        Scene.Play(1);
        Equal(12, guard.Energy);
        Equal("", Console);
    }

    public static void AnAssetHoldsTheFilesThatItUses()
    {
        Directory.CreateDirectory("Assets/ai");
        File.WriteAllText("Assets/legs.asl", "+!go <- walk_to(0, 1).");
        File.WriteAllText("Assets/ai/errand.asl", "{include(\"../legs.asl\")} !go.");
        AssetImportContext imported =
            Import("Assets/ai/boss.lap", "((DC life (drives ((go errand)))))");
        Equal(true, imported.Dependencies.Contains("Assets/legs.asl"));
        Equal(true, imported.Dependencies.Contains("Assets/ai/errand.lap"));
        Directory.Delete("Assets/ai", true);
        File.Delete("Assets/legs.asl");
        Guard guard = Place(imported);
        Scene.Play(5);
        Equal("1 ", $"{guard.transform.position.z} {Console}");
    }

    public static void AnEditIsTakenUpUnlessItIsWrong()
    {
        AssetImportContext imported = Import("Assets/a.lap", Going(9));
        Guard guard = Place(imported);
        Scene.Play(3);
        var asset = (BrainAsset)imported.mainObject;
        asset.Gather("a.lap", Files("a.lap", Going(9).Replace("walk", "wlak")).Files);
        Scene.Play(2);
        Contains("a.lap:1:24: error", Console);
        Equal("1 1", $"{guard.transform.position.x} {Scene.Console.Count}");
        asset.Gather("a.lap", Files("a.lap", Going(-9)).Files);
        Scene.Play(8);
        Equal(-1, guard.transform.position.x);
    }

    public static void AnEditThatTheCrowdRefusesLeavesTheOldBrainInUse()
    {
        AssetImportContext imported = Import("Assets/a.lap", Going(9));
        Guard guard = Place(imported);
        Agent first = guard.GetComponent<WitsAgent>().Agent;
        first.Crowd.Add(first.Brain, new AgentOptions { MemoryCap = 2000 }, Place(imported));
        string drives =
            string.Concat(Enumerable.Range(0, 500).Select(i => $"((d{i} walk_to(1, 0) (hz 1)))"));
        var asset = (BrainAsset)imported.mainObject;
        asset.Gather("a.lap", Files("a.lap", $"((DC life (drives {drives})))").Files);
        Scene.Play(2);
        Contains("memory-cap", Console);
        Equal(first.Brain, Place(imported).GetComponent<WitsAgent>().Agent.Brain);
        asset.Gather("a.lap", Files("a.lap", Going(-9)).Files);
        Scene.Play(8);
        Equal(true, guard.transform.position.x < 0);
    }

    sealed class Sulker : MonoBehaviour
    {
        [Action]
        Result Sulk() => Result.Running;

        [OnStop(nameof(Sulk))]
        void Grumble(StopReason reason)
        {
            if (reason == StopReason.Reloaded) throw new IOException("grumble");
        }
    }

    static Agent JoinSulker(BrainAsset asset)
    {
        var mind = new GameObject("sulker").AddComponent<Sulker>().gameObject
            .AddComponent<WitsAgent>();
        mind.Brain = asset;
        return mind.Agent;
    }

    public static void AnEditStandsThoughAStopThrows()
    {
        AssetImportContext imported = Import("Assets/a.lap", "((DC life (drives ((a sulk)))))");
        var asset = (BrainAsset)imported.mainObject;
        Agent first = JoinSulker(asset);
        Scene.Play(2);
        asset.Gather("a.lap", Files("a.lap", "((DC life (drives ((b sulk)))))").Files);
        Scene.Play(1);
        Contains("grumble", Console);
        Equal(first.Brain, JoinSulker(asset).Brain);
    }

    public static void AMistakeIsShownOnce()
    {
        AssetImportContext imported = Import("Assets/a.lap", "((DC life");
        Contains("Assets/a.lap:1:", imported.Messages[0]);
        Place(imported);
        Place(null);
        Scene.Play(3);
        Equal(2, Scene.Console.Count);
        Contains("Assets/a.lap:1:", Scene.Console[0]);
        Equal("The Wits Agent of guard has no brain.", Scene.Console[1]);
    }

    public static void AnAgentFollowsItsComponentAndOutlastsItsCrowd()
    {
        var crowd = new GameObject("crowd").AddComponent<WitsCrowd>();
        AssetImportContext imported = Import("Assets/a.lap", Going(9));
        var mind = Place(imported).GetComponent<WitsAgent>();
        Agent first = mind.Agent;
        Equal(crowd.Crowd, first.Crowd);
        Equal(first.Brain, Place(imported).GetComponent<WitsAgent>().Agent.Brain);
        Scene.Play(1);
        mind.enabled = false;
        Scene.Play(5);
        Equal("0.25 False", $"{mind.transform.position.x} {first.Exists}");
        mind.enabled = true;
        Scene.Play(1);
        Scene.Destroy(crowd.gameObject);
        Scene.Play(3);
        Equal("1 ", $"{mind.transform.position.x} {Console}");
    }
}
