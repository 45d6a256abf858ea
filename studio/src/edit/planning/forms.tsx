// The forms of a domain and of a problem: a list of pages at the left, and one of them.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui";
import type { OpenFile, Part } from "..";
import {
  OtherSections,
  type PartProps,
  Row,
  Section,
  TextField,
  TypedNames,
  typesOf,
} from "./controls";
import { Formulas } from "./Formulas";
import { addPart, faultOf, lastSet, partsOf } from "./parts";

interface Page {
  title: string;
  /** The parts that it shows, with all that they hold. */
  parts: readonly Part[];
  isAction?: boolean;
  content: () => ComponentChildren;
}

interface PagesProps {
  file: OpenFile;
  pages: readonly Page[];
  first: number;
  children?: ComponentChildren;
}

/** It turns to the page of the selected part, so it follows the cursor in the text. */
function Pages({ file, pages, first, children }: PagesProps): JSX.Element {
  const [chosen, choose] = useState(first);
  const selected = file.part(file.selection.value);
  const holder = file.part(selected?.parent);
  const wanted = pages.findIndex(({ parts }) =>
    parts.some((part) => part === selected || part === holder),
  );
  useEffect(() => {
    if (wanted >= 0 && selected?.id !== lastSet.peek()) choose(wanted);
  }, [wanted, selected?.id]);
  const index = Math.min(chosen, pages.length - 1);
  const links = (ofActions: boolean): ComponentChildren =>
    pages.map(
      ({ title, parts, isAction = false }, at) =>
        isAction === ofActions && (
          <button
            key={at}
            type="button"
            class="row-button"
            aria-pressed={at === index}
            onClick={() => {
              file.selection.value = isAction ? (parts[0]?.id ?? null) : null;
              choose(at);
            }}
          >
            <span class="ellipsis spacer">{title}</span>
            {parts.some((part) => faultOf(file, part)) && <span class="tag bad">error</span>}
          </button>
        ),
    );
  return (
    <div class="pddl-form">
      <nav aria-label="Parts">
        {links(false)}
        {children && <h3>Actions</h3>}
        {links(true)}
        {children}
      </nav>
      <div key={index} class="pddl-page">
        {pages[index]?.content()}
      </div>
    </div>
  );
}

function Action({ file, part }: PartProps): JSX.Element {
  return (
    <>
      <Row file={file} part={part}>
        <h2>Action</h2>
        <TextField file={file} part={part} field="name" label="Name of the action" />
      </Row>
      <Section title="Arguments" help="The things that it is done with.">
        <TypedNames file={file} holder={part} kind="parameter" types={typesOf(file)} />
      </Section>
      <Formulas file={file} holder={part} kind="precondition" domain={file} />
      <Formulas file={file} holder={part} kind="effect" domain={file} />
    </>
  );
}

function Predicates({ file, part: root }: PartProps): JSX.Element {
  const add = (
    <Button look="quiet" icon="plus" onClick={() => addPart(file, root, "predicate")}>
      Add predicate
    </Button>
  );
  return (
    <Section
      title="Predicates"
      help="What can be true or false, such as “at” with a place."
      add={add}
    >
      {partsOf(file, "predicate").map((part, index) => (
        <Row key={index} file={file} part={part}>
          <TextField file={file} part={part} field="name" label="Name of the predicate" />
          <TypedNames file={file} holder={part} kind="parameter" types={typesOf(file)} />
        </Row>
      ))}
    </Section>
  );
}

function Names({
  file,
  part,
  fields,
}: PartProps & { fields: Record<string, string> }): JSX.Element {
  return (
    <>
      {part.fields.map(({ name, help }) => (
        <Section key={name} title={fields[name] ?? name} help={help}>
          <TextField file={file} part={part} field={name} label={fields[name] ?? name} />
        </Section>
      ))}
      <OtherSections file={file} />
    </>
  );
}

export function DomainForm({ file, part: root }: PartProps): JSX.Element {
  const types = typesOf(file);
  const actions = partsOf(file, "action");
  const pages: Page[] = [
    {
      title: "Types",
      parts: [...partsOf(file, "type"), ...partsOf(file, "constant")],
      content: () => (
        <>
          <Section title="Types" help="Kinds of thing, such as place or key. Start here.">
            <TypedNames file={file} holder={root} kind="type" types={types} />
          </Section>
          <Section title="Constants" help="Objects that every problem has. Most domains need none.">
            <TypedNames file={file} holder={root} kind="constant" types={types} />
          </Section>
        </>
      ),
    },
    {
      title: "Predicates",
      parts: partsOf(file, "predicate"),
      content: () => <Predicates file={file} part={root} />,
    },
    {
      title: "Name and more",
      parts: partsOf(file, "section"),
      content: () => <Names file={file} part={root} fields={{ name: "Name of the domain" }} />,
    },
  ];
  const actionPages = actions.map((part) => ({
    title: part.label,
    parts: [part],
    isAction: true,
    content: () => <Action file={file} part={part} />,
  }));
  return (
    <Pages file={file} pages={[...pages, ...actionPages]} first={actions[0] ? pages.length : 0}>
      <Button look="quiet" icon="plus" onClick={() => addPart(file, root, "action")}>
        Add action
      </Button>
    </Pages>
  );
}

export function ProblemForm(props: PartProps & { domain: OpenFile | null }): JSX.Element {
  const { file, part: root, domain } = props;
  const formulas = (title: string, kind: "fact" | "goal"): Page => ({
    title,
    parts: partsOf(file, kind),
    content: () => <Formulas file={file} holder={root} kind={kind} domain={domain} />,
  });
  const titles = { name: "Name of the problem", domain: "Name of the domain" };
  const pages: Page[] = [
    {
      title: "Objects",
      parts: partsOf(file, "object"),
      content: () => (
        <Section title="Objects" help="The things that there are. Then say how they start.">
          <TypedNames file={file} holder={root} kind="object" types={typesOf(domain)} />
        </Section>
      ),
    },
    formulas("Start", "fact"),
    formulas("Goal", "goal"),
    {
      title: "Name and more",
      parts: partsOf(file, "section"),
      content: () => <Names file={file} part={root} fields={titles} />,
    },
  ];
  return <Pages file={file} pages={pages} first={0} />;
}
