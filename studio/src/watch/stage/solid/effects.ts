// What is drawn as light rather than as a body: shots, blasts, the view cone and the selection.
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  SphereGeometry,
} from "three";
import { teamColour } from "../../teams";
import type { FadingBeam, Picture } from "../picture";
import { toVector } from "../projection";
import { CONE_RAYS } from "../walls";

type Glow = Mesh<BufferGeometry, MeshBasicMaterial>;

function glow(shape: BufferGeometry, color: string, opacity: number): Glow {
  return new Mesh(
    shape,
    new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false }),
  );
}

function fan(): Glow {
  const shape = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(3 * (CONE_RAYS + 1)), 3))
    .setIndex(Array.from({ length: CONE_RAYS - 1 }, (_, ray) => [0, ray + 2, ray + 1]).flat());
  const mesh = glow(shape, "#ffffff", 0.2);
  mesh.frustumCulled = false;
  return mesh;
}

export class Effects extends Group {
  private readonly cone = fan();
  private readonly ring: Glow;
  private readonly shots: Glow[] = [];
  private readonly rod = new BoxGeometry(0.07, 0.07, 1).translate(0, 0, 0.5);
  private readonly globe = new SphereGeometry(1, 16, 10);

  constructor(figureHeight: number, ink: string) {
    super();
    const band = new RingGeometry(0.48 * figureHeight, 0.55 * figureHeight, 28);
    this.ring = glow(band.rotateX(-Math.PI / 2), ink, 0.9);
    this.add(this.cone, this.ring);
  }

  show({ selected, cone, beams }: Picture): void {
    this.ring.visible = selected !== undefined;
    this.cone.visible = cone !== null;
    if (selected) {
      this.ring.position.set(selected.place[0], 0.06, selected.place[1]);
      this.cone.material.color.set(teamColour(selected.team));
    }
    const corners = this.cone.geometry.getAttribute("position");
    for (const [index, [x, y]] of (cone ?? []).entries()) corners.setXYZ(index, x, 0.02, y);
    corners.needsUpdate = true;
    for (const shot of this.shots) shot.visible = false;
    for (const [index, beam] of beams.entries()) this.showBeam(index, beam);
  }

  private showBeam(index: number, { from, to, radius, strength, colour }: FadingBeam): void {
    const shot = this.shots[index] ?? glow(this.rod, colour, 1);
    this.shots[index] = shot;
    this.add(shot);
    shot.visible = true;
    shot.material.color.set(colour);
    shot.geometry = radius > 0 ? this.globe : this.rod;
    shot.material.opacity = radius > 0 ? 0.4 * strength : strength;
    shot.position.copy(toVector(radius > 0 ? to : from));
    if (radius > 0) shot.scale.setScalar(radius);
    else shot.scale.set(1, 1, shot.position.distanceTo(toVector(to)) || 0.01);
    if (radius === 0) shot.lookAt(toVector(to));
  }
}
