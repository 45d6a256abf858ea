using UnityEngine;
using Wits;

// Walks to and fro, and rests when it is tired. Give its Wits Agent the brain guard.lap.
[RequireComponent(typeof(WitsAgent))]
public class Guard : MonoBehaviour
{
    public enum Gait { Walk, Run }

    [Sense(Description = "Metres left in it.")]
    public float Energy { get; private set; } = 12;

    [Action(Description = "Goes to a point on the ground.")]
    Result WalkTo(float x, float z, Gait gait = Gait.Walk)
    {
        var post = new Vector3(x, transform.position.y, z);
        float stride = (gait == Gait.Run ? 4 : 2) * Time.deltaTime;
        transform.position = Vector3.MoveTowards(transform.position, post, stride);
        Energy -= stride;
        return transform.position == post ? Result.RunningOnce : Result.Running;
    }

    float wakesAt;

    [OnStart(nameof(Rest))]
    void LieDown() => wakesAt = Time.time + 2;

    [Action(Description = "Gets its energy back, in two seconds.")]
    Result Rest()
    {
        if (Time.time < wakesAt) return Result.Running;
        Energy = 12;
        return Result.RunningOnce;
    }
}
