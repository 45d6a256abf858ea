using Wits.Interop;
using static Wits.Interop.NativeMethods;

namespace Wits
{
    /// <summary>Mail, or an event, which has no verb.</summary>
    public struct Message
    {
        internal Message(Value content, string sender, string verb)
        {
            Content = content;
            Sender = sender;
            Verb = verb;
        }

        public Value Content { get; }
        public string Sender { get; }
        public string Verb { get; }
    }

    // All of these may be used between ticks, and in the agent's own senses and actions.
    public sealed unsafe partial class Agent
    {
        /// <summary>Raises an event in its first tick at or after that time.</summary>
        public void Post(Value raised, double due = 0)
        {
            using (Frame frame = Enter())
            {
                frame.Check(
                    wits_agent_post(Raw, Crowd.Write(frame, raised), Crowd.Microseconds(due)));
            }
        }

        /// <summary>Drops the equal events that it has not seen yet.</summary>
        public void Cancel(Value raised)
        {
            using (Frame frame = Enter())
            {
                frame.Found(wits_agent_cancel(Raw, Crowd.Write(frame, raised)));
            }
        }

        /// <summary>
        /// Mails the agent of that name, or for null all others. False if there is none such.
        /// </summary>
        public bool Send(string to, Value content, string verb = "tell")
        {
            using (Frame frame = Enter())
            {
                return frame.Found(wits_agent_send(
                    Raw, frame.Scratch.Text(to), frame.Scratch.Text(verb),
                    Crowd.Write(frame, content)));
            }
        }

        /// <summary>Gives it mail from the game, under any sender's name.</summary>
        public void Deliver(string sender, Value content, string verb = "tell")
        {
            using (Frame frame = Enter())
            {
                var message = new RawMessage
                {
                    Content = Crowd.Write(frame, content),
                    Sender = Crowd.Write(frame, sender),
                    Verb = Crowd.Write(frame, verb),
                };
                frame.Check(wits_agent_deliver(Raw, &message));
            }
        }

        /// <summary>
        /// In a sense or an action, reads this tick's events and mail, counting from 0.
        /// </summary>
        public bool TryGetMessage(int index, out Message message)
        {
            using (Enter())
            {
                var raw = default(RawMessage);
                bool found = wits_agent_message(Raw, (uint)index, &raw) != 0;
                message = new Message(Values.Read(raw.Content, Crowd.Entities), NameOf(raw.Sender),
                                      NameOf(raw.Verb));
                return found;
            }
        }

        static string NameOf(RawValue atom) =>
            (ValueKind)atom.Kind == ValueKind.Atom ? Utf8.Recall(atom) : null;
    }
}
