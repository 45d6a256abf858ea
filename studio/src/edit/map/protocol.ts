// The shapes of "Maps" in docs/studio-protocol.md.

export interface PaletteMark {
  group: string;
  kind: string;
  argument: string;
  title: string;
  glyph: string;
  look: string;
  /** Placing it again moves it. */
  is_single: boolean;
}

export interface MapFinding {
  is_error: boolean;
  code: string;
  message: string;
  /** In bytes of the text, or null if it concerns the whole map. */
  offset: number | null;
}

export interface Verdict {
  game: string;
  palette: PaletteMark[];
  is_playable: boolean;
  findings: MapFinding[];
}
