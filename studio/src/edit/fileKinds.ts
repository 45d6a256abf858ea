// The kinds of file that "New file" offers.
export interface FileKind {
  id: string;
  title: string;
  description: string;
  extension: string;
  blank: string;
  /** The kind that the edit "start" is given, to fill a blank one. */
  start?: string;
  /** Built-in files. The first takes the new name, and the others are written beside it. */
  starter: readonly string[];
}

export const FILE_KINDS: readonly FileKind[] = [
  {
    id: "posh",
    title: "Reactive plan",
    description: "Drives by priority, in yaPOSH",
    extension: ".lap",
    blank: "",
    start: "yaposh",
    starter: ["deathmatch/starter/bot.lap"],
  },
  {
    id: "machine",
    title: "State machine",
    description: "States and transitions, in PlantUML",
    extension: ".puml",
    blank: "",
    start: "machine",
    starter: ["new/bots/bot.puml"],
  },
  {
    id: "scxml",
    title: "State machine in SCXML",
    description: "The same, in the W3C's XML",
    extension: ".scxml",
    blank: "",
    start: "scxml",
    starter: ["new/bots/bot.scxml"],
  },
  {
    id: "network",
    title: "Rule network",
    description: "Layers of rules, in PlantUML",
    extension: ".puml",
    blank: "",
    start: "network",
    starter: ["deathmatch/teams/layered.puml"],
  },
  {
    id: "rules",
    title: "Rules",
    description: "Conditions and conclusions, as text",
    extension: ".rules",
    blank: "",
    starter: ["new/bots/bot.rules"],
  },
  {
    id: "bdi",
    title: "AgentSpeak agent",
    description: "Beliefs, goals and plans",
    extension: ".asl",
    blank: "",
    starter: ["deathmatch/teams/believer.asl"],
  },
  {
    id: "goap",
    title: "Planning agent",
    description: "Goals that it plans its way to",
    extension: ".goap",
    blank: "",
    starter: ["workers/starter/worker.goap", "workers/starter/workers.pddl"],
  },
  {
    id: "domain",
    title: "Planning domain",
    description: "Actions with their effects, in PDDL",
    extension: ".pddl",
    blank: "",
    start: "domain",
    starter: ["planning/blocks.pddl"],
  },
  {
    id: "problem",
    title: "Planning problem",
    description: "A start and a goal, in PDDL",
    extension: ".pddl",
    blank: "",
    start: "problem",
    starter: [],
  },
  {
    id: "map",
    title: "Map",
    description: "Walls, spawns and items",
    extension: ".map",
    blank: "",
    start: "map",
    starter: ["deathmatch/maps/courtyard.map"],
  },
  {
    id: "project",
    title: "AgentSpeak project",
    description: "Agents that run together",
    extension: ".mas2j",
    blank: "MAS project {\n    agents:\n        // One on each line, such as: guard #2;\n}\n",
    starter: [],
  },
  {
    id: "test",
    title: "Test",
    description: "What a brain must do, with no game",
    extension: ".test",
    blank: "",
    starter: ["new/posh/guard.test", "new/posh/guard.lap"],
  },
];
