using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Wits
{
    /// <summary>
    /// Makes a BrainAsset of each brain file, and again when a file that it uses changes.
    /// </summary>
    [ScriptedImporter(1, new[]
    {
        "lap", "asl", "scxml", "goap", "rules", "puml", "plantuml", "pu", "mmd", "mermaid", "xmi",
    })]
    public sealed class BrainImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            // Even a wrong brain is an asset, so that scenes keep their references to it.
            var asset = ScriptableObject.CreateInstance<BrainAsset>();
            ctx.AddObjectToAsset("brain", asset);
            ctx.SetMainObject(asset);
            try
            {
                foreach (Diagnostic warning in asset.Gather(ctx.assetPath, path => Read(ctx, path)))
                {
                    ctx.LogImportWarning(warning.ToString());
                }
            }
            catch (Exception mistake)
                when (mistake is WitsException || mistake is DllNotFoundException)
            {
                ctx.LogImportError(mistake.Message);
            }
        }

        // A file that is missing counts too, since making it changes what a call finds.
        static byte[] Read(AssetImportContext context, string path)
        {
            string assetPath = WithoutDots(path);
            if (assetPath != context.assetPath) context.DependsOnSourceAsset(assetPath);
            string file = Path.GetFullPath(assetPath);
            return File.Exists(file) ? File.ReadAllBytes(file) : null;
        }

        // Unity knows an asset only by its plainest path.
        static string WithoutDots(string path)
        {
            var kept = new List<string>();
            foreach (string part in path.Split('/', '\\'))
            {
                if (part == ".." && kept.Count > 0 && kept[kept.Count - 1] != "..")
                {
                    kept.RemoveAt(kept.Count - 1);
                }
                else if (part != ".") kept.Add(part);
            }
            return string.Join("/", kept);
        }
    }
}
