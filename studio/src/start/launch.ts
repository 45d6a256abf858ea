// Setting up a match, and starting it.
import { connection, type Game, type Setup } from "../connection";
import { play } from "../state/playback";

export const STOCK_TEAM = "default";

export function usualSetup(game: Game): Setup {
  return { game: game.name, teams: Array(Math.max(1, game.least_teams)).fill(STOCK_TEAM), seed: 1 };
}

export async function startMatch(setup: Setup): Promise<void> {
  await connection.call("start", setup);
  await play();
}
