// Highlighting for every language that a brain is written in. It only colours: nothing is parsed.
import { StreamLanguage } from "@codemirror/language";

/** A pattern that starts with ^, and the name of a tag of @lezer/highlight, or null for plain. */
type Rule = readonly [RegExp, string | null];

interface Grammar {
  rules: readonly Rule[];
  /** What may span lines: how it opens, how it closes, and its tag. */
  blocks?: readonly (readonly [string, string, string])[];
  lineComment?: string;
}

const words = (list: string, flags = ""): RegExp =>
  new RegExp(`^(?:${list.split(" ").join("|")})(?![\\w-])`, flags);

const NUMBER: Rule = [/^-?\d+(\.\d+)?(e[+-]?\d+)?(ms|s|%)?(?!\w)/, "number"];
const STRING: Rule = [/^"(\\.|[^"\\])*"?/, "string"];
const TRUTH: Rule = [words("true false nil null", "i"), "bool"];
const OPERATOR: Rule = [/^[<>=!&|+*\\-]+/, "operator"];
const NAME: Rule = [/^\w[\w.]*/, null];
const LISP_NAME: Rule = [/^[a-z_][\w.?!*-]*/i, null];

function lisp(keywords: RegExp, ...more: Rule[]): Grammar {
  return {
    lineComment: ";",
    blocks: [["#|", "|#", "comment"]],
    rules: [
      ...more,
      [/^;.*/, "comment"],
      STRING,
      NUMBER,
      [/^[?$][\w-]+/, "variableName"],
      [/^:[\w-]+/, "keyword"],
      [/^'[\w.-]+/, "atom"],
      [keywords, "keyword"],
      TRUTH,
      LISP_NAME,
      [/^[()]/, "bracket"],
      OPERATOR,
    ],
  };
}

const POSH = lisp(
  words(
    "DC RDC SDC SRDC C AP AD drives elements trigger goal vars exit-condition documentation " +
      "hours minutes seconds hz pm",
  ),
  [/^#.*/, "comment"],
);

const RULES = lisp(
  words(
    "defrule deffacts defun defparameter parameters rule facts and or not test func assert " +
      "retract declare salience if cond let let\\* when unless lambda quote command",
    "i",
  ),
);

const PLANNING = lisp(
  words("define domain problem and or not imply when forall exists either increase minimize", "i"),
);

const AGENTSPEAK: Grammar = {
  lineComment: "//",
  blocks: [["/*", "*/", "comment"]],
  rules: [
    [/^\/\/.*/, "comment"],
    STRING,
    NUMBER,
    [/^(<-|:-|:(?!:))/, "keyword"],
    [/^[+-]?(!!?|\?)[a-z][\w.]*\w|^[+-][+<>]?[a-z]\w*/, "labelName"],
    [/^@\w+/, "meta"],
    [/^\.[a-z]\w*/, "typeName"],
    [/^[A-Z_]\w*/, "variableName"],
    [words("not if elif else while for div mod include begin end MAS"), "keyword"],
    TRUTH,
    [/^\w+/, null],
    OPERATOR,
  ],
};

const XML: Grammar = {
  blocks: [
    ["<!--", "-->", "comment"],
    ["<![CDATA[", "]]>", "content"],
    ["<?", "?>", "meta"],
  ],
  rules: [
    [/^<\/?[\w:.-]+|^\/?>/, "keyword"],
    [/^[\w:.-]+(?==["'])/, "attributeName"],
    [/^="[^"]*"?|^='[^']*'?/, "string"],
    [/^&[#\w]+;/, "atom"],
    NAME,
  ],
};

// A label may hold the rules of a network, so both kinds of diagram know Lisp's variables.
const DIAGRAM: readonly Rule[] = [
  [/^<?-+(left|right|up|down|[lrud])?(\[[^\]]*\])?-*>|^\[(\*|H\*?)\]|^(--|\|\|)\s*$/, "labelName"],
  [/^<<[\w -]+>>/, "typeName"],
  [/^\?[\w-]+/, "variableName"],
  [/^'[^']*'/, "string"],
  STRING,
  NUMBER,
  [
    words(
      "state as note end entry exit do after done else always hide title direction " +
        "skinparam legend stateDiagram-v2 stateDiagram classDef class",
    ),
    "keyword",
  ],
  TRUTH,
  [/^\w+(-\w+)*/, null],
  OPERATOR,
];

const PLANTUML: Grammar = {
  lineComment: "'",
  blocks: [["/'", "'/", "comment"]],
  rules: [[/^@\w+/, "meta"], ...DIAGRAM],
};

const MERMAID: Grammar = { lineComment: "%%", rules: [[/^%%.*/, "comment"], ...DIAGRAM] };

interface Place {
  /** The block that a line begins in. */
  block: readonly [string, string, string] | undefined;
}

function define({ rules, blocks = [], lineComment }: Grammar): StreamLanguage<Place> {
  return StreamLanguage.define<Place>({
    startState: () => ({ block: undefined }),
    languageData: lineComment ? { commentTokens: { line: lineComment } } : {},
    token(stream, place) {
      const beginsLine = stream.string.slice(0, stream.pos).trim() === "";
      place.block ??= blocks.find(([opener]) => stream.match(opener));
      if (place.block) {
        const [, closer, tag] = place.block;
        if (stream.skipTo(closer) && stream.match(closer)) place.block = undefined;
        else stream.skipToEnd();
        return tag;
      }
      if (beginsLine && lineComment && stream.match(lineComment)) {
        stream.skipToEnd();
        return "comment";
      }
      const rule = rules.find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule?.[1] ?? null;
    },
  });
}

const SCRIPT: Grammar = {
  lineComment: "#",
  rules: [
    [/^#(?!\d).*/, "comment"],
    STRING,
    NUMBER,
    [/^\$\w+/, "variableName"],
    [/^'[\w.]+/, "atom"],
    [words("RUNNING RUNNING_ONCE FINISHED FAILED"), "atom"],
    [
      words(
        "brain agent game declare seed dialect test sense action effect time tick event fact " +
          "shared retract mail resume expect",
      ),
      "keyword",
    ],
    [words("running ran started stopped idle chose state data printed sent not"), "labelName"],
    TRUTH,
    [/^\w[\w.-]*/, null],
  ],
};

const MAP: Grammar = {
  rules: [[words("type height width map mark"), "keyword"], NUMBER, [/^\.+/, "bracket"], NAME],
};

const C: Grammar = {
  lineComment: "//",
  blocks: [["/*", "*/", "comment"]],
  rules: [
    [/^\/\/.*/, "comment"],
    STRING,
    NUMBER,
    [/^#\w+|^(static|const|typedef|struct|enum|return|if|else|for|while|sizeof)\b/, "keyword"],
    [/^(void|bool|char|int|float|double|\w+_t)\b/, "typeName"],
    [/^[A-Z][A-Z_\d]+\b/, "atom"],
    TRUTH,
    [/^\w+/, null],
  ],
};

const GRAMMARS: readonly (readonly [RegExp, Grammar])[] = [
  [/\.lap$/i, POSH],
  [/\.(rules|lisp)$/i, RULES],
  [/\.(goap|pddl)$/i, PLANNING],
  [/\.(asl|mas2j)$/i, AGENTSPEAK],
  [/\.(scxml|xmi|xml|uml)$/i, XML],
  [/\.(puml|plantuml|pu)$/i, PLANTUML],
  [/\.(mmd|mermaid)$/i, MERMAID],
  [/\.(test|script)$/i, SCRIPT],
  [/\.map$/i, MAP],
  [/\.[ch]$/i, C],
];

/** Null for a file in none of these languages. */
export function languageFor(path: string): StreamLanguage<Place> | null {
  const grammar = GRAMMARS.find(([extension]) => extension.test(path))?.[1];
  return grammar ? define(grammar) : null;
}
