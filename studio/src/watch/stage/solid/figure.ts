import { CircleGeometry, Group, Mesh, MeshBasicMaterial } from "three";
import type { Body } from "../../../connection";
import { teamColour, teamShape } from "../../teams";
import { ball, box, column, fade, model } from "./kit";

const DARK = "#343a4a";
const HIP = 0.3;
// Radians of a stride for each cell along x or y. The stride goes by place, so it also scrubs.
const STRIDE = [4.3, 3.1] as const;

function plate(team: number): Mesh {
  const { sides, turn, reach } = teamShape(team);
  const shape = new CircleGeometry(0.34 * reach, sides, -turn)
    .rotateX(-Math.PI / 2)
    .translate(0, 0.03, 0);
  const paint = { color: teamColour(team), transparent: true, opacity: 0.55, depthWrite: false };
  return new Mesh(shape, new MeshBasicMaterial(paint));
}

function leg(side: number): Mesh {
  const mesh = model([box([0.13, HIP, 0.12], [0, -HIP, 0], DARK)]);
  mesh.position.set(0, HIP, 0.085 * side);
  return mesh;
}

/** A character of height 1 that faces +x, on a plate in its team's shape. */
export class Figure extends Group {
  private readonly person = new Group();
  private readonly legs = [leg(-1), leg(1)];
  private readonly weapon = model([box([0.5, 0.08, 0.08], [0.3, 0.47, 0.13], DARK)]);
  private readonly trunk: Mesh;
  private readonly plate: Mesh;
  private lastPlace = "";

  constructor(
    team: number,
    private readonly isArmed: (body: Body) => boolean,
  ) {
    super();
    const colour = teamColour(team);
    this.trunk = model([
      column([0.16, 0.21, 0.38], 8, [0, HIP - 0.02, 0], colour),
      box([0.26, 0.1, 0.1], [0.08, 0.5, 0.21], colour),
      box([0.1, 0.26, 0.1], [0, 0.38, -0.24], colour),
      ball(0.17, [0, 0.65, 0], "#f4efe6"),
      column([0.18, 0.09, 0.14], 8, [0, 0.87, 0], colour),
      box([0.1, 0.07, 0.24], [0.13, 0.78, 0], DARK),
    ]);
    this.plate = plate(team);
    this.person.rotation.order = "YZX";
    this.add(this.plate, this.person.add(this.trunk, this.weapon, ...this.legs));
  }

  pose(body: Body): void {
    const [x, y, z] = body.place;
    const alive = body.state === "alive";
    this.position.set(x, 0, y);
    this.plate.visible = alive;
    for (const part of [this.trunk, ...this.legs]) fade(part, !alive);
    this.weapon.visible = alive && this.isArmed(body);
    this.person.position.y = alive ? z / this.scale.y : 0.1;
    this.person.rotation.set(0, -body.heading, alive ? 0 : Math.PI / 2);
    this.person.scale.setScalar(alive ? 1 : 0.75);
    const moves = alive && this.lastPlace !== `${x} ${y}`;
    this.lastPlace = `${x} ${y}`;
    const swing = moves ? 0.7 * Math.sin(x * STRIDE[0] + y * STRIDE[1]) : 0;
    for (const [side, limb] of this.legs.entries()) limb.rotation.z = side ? swing : -swing;
  }
}
