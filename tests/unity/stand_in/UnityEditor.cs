// As much of UnityEditor as the importer uses. The context keeps what it is told, for the tests.
using System;
using System.Collections.Generic;

namespace UnityEditor.AssetImporters
{
    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts) { fileExtensions = exts; }
        public string[] fileExtensions { get; }
    }

    public sealed class AssetImportContext
    {
        readonly List<UnityEngine.Object> added = new List<UnityEngine.Object>();

        public AssetImportContext(string path) { assetPath = path; }

        public string assetPath { get; }
        public UnityEngine.Object mainObject { get; private set; }
        public List<string> Dependencies { get; } = new List<string>();
        public List<string> Messages { get; } = new List<string>();

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => added.Add(obj);
        public void SetMainObject(UnityEngine.Object obj) =>
            mainObject = added.Find(each => each == obj);
        public void DependsOnSourceAsset(string path) => Dependencies.Add(path);
        public void LogImportWarning(string msg) => Messages.Add(msg);
        public void LogImportError(string msg) => Messages.Add(msg);
    }
}
