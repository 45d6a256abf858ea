using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Wits
{
    /// <summary>
    /// The ids by which one crowd's brains know the game's objects. It keeps them alive.
    /// </summary>
    public sealed class Entities
    {
        readonly Dictionary<object, ulong> ids = new Dictionary<object, ulong>(new ByIdentity());
        readonly Dictionary<ulong, object> objects = new Dictionary<ulong, object>();
        ulong lastGiven = uint.MaxValue;

        internal Entities()
        {
        }

        /// <summary>
        /// Gives an object an id of your own, so that a save finds it in another run.
        /// </summary>
        public void Register(object entity, uint id)
        {
            if (entity == null) throw new ArgumentNullException(nameof(entity));
            if (id == 0)
            {
                throw new ArgumentOutOfRangeException(nameof(id), "0 stands for no object.");
            }
            if (objects.TryGetValue(id, out object other) && other != entity)
            {
                throw new ArgumentException($"The id {id} already belongs to {other}.", nameof(id));
            }
            if (ids.TryGetValue(entity, out ulong had) && had != id)
            {
                throw new ArgumentException($"{entity} already has the id {had}.", nameof(entity));
            }
            ids[entity] = id;
            objects[id] = entity;
        }

        /// <summary>
        /// Its id. An object that has none gets the next above those of Register.
        /// </summary>
        public ulong IdOf(object entity)
        {
            if (ids.TryGetValue(entity, out ulong id)) return id;
            ids[entity] = ++lastGiven;
            objects[lastGiven] = entity;
            return lastGiven;
        }

        /// <summary>The object with that id, or null.</summary>
        public object Find(ulong id) => objects.TryGetValue(id, out object entity) ? entity : null;

        /// <summary>
        /// Lets go of an object. Where a brain still names it, the game gets null.
        /// </summary>
        public void Forget(object entity)
        {
            if (!ids.TryGetValue(entity, out ulong id)) return;
            ids.Remove(entity);
            objects.Remove(id);
        }

        sealed class ByIdentity : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object x, object y) => x == y;

            int IEqualityComparer<object>.GetHashCode(object obj) =>
                RuntimeHelpers.GetHashCode(obj);
        }
    }
}
