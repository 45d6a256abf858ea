// As much of UnityEngine as the package and its manual use, written from Unity's documentation.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal bool Destroyed;

        public virtual string name { get; set; }

        public static T FindAnyObjectByType<T>() where T : Object =>
            Scene.Scripts.OfType<T>().FirstOrDefault();

        // As in Unity, what is destroyed equals null.
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => $"{name} ({GetType().FullName})";

        static object Living(Object thing) =>
            ReferenceEquals(thing, null) || thing.Destroyed ? null : thing;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject =>
            Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();

        public GameObject(string name)
        {
            this.name = name;
            Scene.Objects.Add(this);
        }

        public string tag { get; set; }
        public Transform transform { get; } = new Transform();
        public bool activeInHierarchy => !Destroyed;

        public static GameObject[] FindGameObjectsWithTag(string tag) =>
            Scene.Objects.Where(each => each.tag == tag).Reverse().ToArray();

        public T GetComponent<T>() => Scripts.OfType<T>().FirstOrDefault();

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        Component Add(Type type)
        {
            Type required = type.GetCustomAttribute<RequireComponent>()?.Required;
            if (required != null && !Scripts.Any(required.IsInstanceOfType)) Add(required);
            var script = (MonoBehaviour)Activator.CreateInstance(type);
            script.gameObject = this;
            Scripts.Add(script);
            return script;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.Scripts.OfType<T>().ToArray();
    }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
    }

    public class MonoBehaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get { return isEnabled; }
            set
            {
                bool disables = isEnabled && !value;
                isEnabled = value;
                if (disables) Scene.Send(this, "OnDisable");
            }
        }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most)
        {
            float part = most / Distance(from, to);
            return part >= 1 ? to : new Vector3(from.x + (to.x - from.x) * part,
                                                from.y + (to.y - from.y) * part,
                                                from.z + (to.z - from.z) * part);
        }

        public static float Distance(Vector3 a, Vector3 b) =>
            (float)Math.Sqrt(
                Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));

        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object obj) => base.Equals(obj);
        public override int GetHashCode() => base.GetHashCode();
    }

    public static class Time
    {
        public static float deltaTime => 0.125f;
        public static float time => (float)timeAsDouble;
        public static double timeAsDouble { get; internal set; }
    }

    public static class Debug
    {
        public static void Log(object message, Object context = null) =>
            Scene.Console.Add($"{message}");
        public static void LogWarning(object message, Object context) =>
            Log($"warning: {message}", context);
        public static void LogException(Exception thrown, Object context) =>
            Log(thrown.Message, context);
    }

    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type required) { Required = required; }
        internal Type Required { get; }
    }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { this.order = order; }
        public int order { get; }
    }

    /// <summary>Not Unity's: it is how tests play the engine's part.</summary>
    public static class Scene
    {
        internal static readonly List<GameObject> Objects = new List<GameObject>();

        public static List<string> Console { get; } = new List<string>();

        internal static IEnumerable<MonoBehaviour> Scripts =>
            Objects.SelectMany(each => each.Scripts);

        public static void Play(int frames)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                foreach (MonoBehaviour script in Scripts.OrderBy(OrderOf).ToArray())
                {
                    if (script.enabled) Send(script, "Update");
                }
                Time.timeAsDouble += Time.deltaTime;
            }
        }

        public static void Destroy(GameObject doomed)
        {
            foreach (MonoBehaviour script in doomed.Scripts) script.enabled = false;
            foreach (MonoBehaviour script in doomed.Scripts) Send(script, "OnDestroy");
            foreach (MonoBehaviour script in doomed.Scripts) script.Destroyed = true;
            doomed.Destroyed = true;
            Objects.Remove(doomed);
        }

        public static void Clear()
        {
            while (Objects.Count > 0) Destroy(Objects[Objects.Count - 1]);
            Console.Clear();
            Time.timeAsDouble = 0;
        }

        internal static void Send(MonoBehaviour script, string message)
        {
            try
            {
                script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
                    ?.Invoke(script, null);
            }
            catch (TargetInvocationException thrown)
            {
                Debug.LogException(thrown.InnerException, script);
            }
        }

        static int OrderOf(MonoBehaviour script) =>
            script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
    }
}
