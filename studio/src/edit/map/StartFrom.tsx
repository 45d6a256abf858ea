// Puts a copy of a built-in map, or of a JGOMAS folder, in place of this one.
import type { JSX } from "preact";
import type { Folder, Game } from "../../connection";
import { Dialog, useAnswer } from "../../ui";
import type { OpenFile } from "..";

interface StartFromProps {
  file: OpenFile;
  games: readonly Game[];
  onChosen: (game: string) => void;
  onClose: () => void;
}

export function StartFrom({ file, games, onChosen, onClose }: StartFromProps): JSX.Element {
  const folders = useAnswer<Folder>("files")?.maps ?? [];
  const row = (title: string, note: string, game: string, source: object): JSX.Element => (
    <button
      key={title}
      type="button"
      class="row-button"
      onClick={async () => {
        onClose();
        if (await file.change("map_copy", { game, ...source })) onChosen(game);
      }}
    >
      <strong>{title}</strong>
      <span class="muted ellipsis">{note}</span>
    </button>
  );
  return (
    <Dialog title="Start from another map" onClose={onClose}>
      <div class="map-sources">
        <p class="muted">A copy takes the place of this map. Undo brings yours back.</p>
        {games.map((game) => [
          <h3 key={game.name}>{game.name}</h3>,
          game.maps.map(({ name, description }) => row(name, description, game.name, { name })),
        ])}
        <h3>JGOMAS folders</h3>
        {folders.map((folder) => row(folder, "", "ctf", { folder }))}
        <p class="muted">
          A JGOMAS map folder is played as it is, and edited only as text. Any that lie in this
          folder can be copied here, to be painted: the copy has the walls and the flag, and each
          camp becomes 2 by 2 cells. JGOMAS itself cannot read the copy.
        </p>
      </div>
    </Dialog>
  );
}
