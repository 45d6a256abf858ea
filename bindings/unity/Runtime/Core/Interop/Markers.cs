// Unity's tools know these attributes by name alone, so the wrapper needs no UnityEngine.
using System;

namespace Wits.Interop
{
    /// <summary>
    /// Keeps what it marks from being stripped, though only reflection reaches it.
    /// </summary>
    [AttributeUsage(
        AttributeTargets.Constructor | AttributeTargets.Method | AttributeTargets.Property)]
    public class PreserveAttribute : Attribute
    {
    }

    /// <summary>Has IL2CPP compile a way into a static method from native code.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType)
        {
            DelegateType = delegateType;
        }

        public Type DelegateType { get; }
    }
}
