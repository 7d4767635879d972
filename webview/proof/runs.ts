import type { TilingStep } from "../../src/proof/tiling";
import type { BoundedRegion } from "../../src/protocol/worker";
import type { Rectangle } from "../../src/scene/scene";
import { SourceError } from "../../src/text/diagnostic";
import { isOfLatestText } from "../derived";
import { renderLanes } from "../engine/sharing";
import { Lane, subjectOf } from "../lane";
import type { Bounds, PanelState, PanelStore, Shot, Tiling } from "../state";
import { troubleOf } from "../trouble";
import { draggedRegion, provedShot, regionKey, squaresAroundPin } from "./regions";
import { TileMap } from "./tile-map";

/** Keeps the tiling and the regions' bounds up to date with the picture that is shown. */
export class ProofRuns {
  private readonly pool = renderLanes();
  // A worker of its own, so that a region is bounded at once while the tiling goes on.
  private readonly boundsLane = new Lane();
  private tilingControl = new AbortController();
  private boundsControl = new AbortController();

  constructor(private readonly store: PanelStore) {
    store.watch(
      (state) => [provedShot(state), state.view.tolerance],
      () => {
        this.startTiling();
      },
    );
    store.watch(
      (state) => [provedShot(state), wantedRegions(state).map(regionKey).join(" ")],
      () => {
        this.startBounds();
      },
    );
    store.watch(
      (state) => [isOfLatestText(state)],
      (isLatest) => {
        if (!isLatest) this.cancel();
      },
    );
    store.watch(
      ({ view }) => [view.proofOpen],
      (isOpen) => {
        if (!isOpen) for (const lane of [...this.pool, this.boundsLane]) lane.rest();
      },
    );
  }

  /** What has been proved so far stays. */
  cancel(): void {
    this.tilingControl.abort();
    this.boundsControl.abort();
    const { tiling, bounds } = this.store.state;
    this.store.update({
      tiling: tiling?.status === "running" ? { ...tiling, status: "cancelled" } : tiling,
      bounds: bounds?.status === "running" ? { ...bounds, status: "cancelled" } : bounds,
    });
  }

  /** A finished tiling is kept. */
  restart(): void {
    if (this.store.state.tiling?.status !== "done") this.startTiling();
    this.startBounds();
  }

  private startTiling(): void {
    this.tilingControl.abort();
    const { signal } = (this.tilingControl = new AbortController());
    const shot = provedShot(this.store.state);
    if (shot) void this.tile(shot, signal);
    else this.store.update({ tiling: undefined });
  }

  private startBounds(): void {
    this.boundsControl.abort();
    const { signal } = (this.boundsControl = new AbortController());
    const shot = provedShot(this.store.state);
    const regions = wantedRegions(this.store.state);
    if (shot && regions.length > 0) void this.bound(shot, regions, signal);
    else this.store.update({ bounds: undefined });
  }

  private async tile(shot: Shot, signal: AbortSignal): Promise<void> {
    const tiles = new TileMap(shot.moment, shot.loaded.job.instrumented.scene.isLinear);
    let tiling: Tiling = { shot, tiles, status: "running", progress: 0, provenShare: 0 };
    const report = (changes: Partial<Tiling>): void => {
      if (!signal.aborted) this.store.update({ tiling: (tiling = { ...tiling, ...changes }) });
    };
    const progresses = this.pool.map(() => 0);
    const receive = (index: number, { settled, progress }: TilingStep): void => {
      tiles.add(settled);
      progresses[index] = progress;
      const provenShare = tiles.area / (shot.moment.width * shot.moment.height);
      // Each worker counts only its own work as left, once it is past the coarse levels.
      const left = progresses.reduce((sum, own) => sum + 1 - own, 0);
      report({ provenShare, progress: Math.max(1 - left, provenShare) });
    };
    report({});
    const { tolerance } = this.store.state.view;
    try {
      await Promise.all(
        this.pool.map((lane, index, { length: count }) => {
          const input = { moment: shot.moment, tolerance, part: { index, count } };
          const take = (step: TilingStep): void => {
            receive(index, step);
          };
          return lane.run({ name: "tile", subject: subjectOf(shot), input }, take, signal);
        }),
      );
      report({ status: "done" });
    } catch (error) {
      const status = error instanceof SourceError ? "refused" : "failed";
      report({ status, trouble: troubleOf(shot.loaded.job, error) });
      // The other workers' tiles would never be shown.
      if (!signal.aborted) this.tilingControl.abort();
    }
  }

  private async bound(shot: Shot, wanted: Rectangle[], signal: AbortSignal): Promise<void> {
    const earlier = this.store.state.bounds;
    const keys = wanted.map(regionKey);
    const results = (earlier?.shot === shot ? earlier.results : []).filter(({ region }) =>
      keys.includes(regionKey(region)),
    );
    let bounds: Bounds = { shot, results, status: "running" };
    const report = (changes: Partial<Bounds>): void => {
      if (!signal.aborted) this.store.update({ bounds: (bounds = { ...bounds, ...changes }) });
    };
    const receive = (result: BoundedRegion): void => {
      report({ results: [...bounds.results, result] });
    };
    report({});
    const known = results.map(({ region }) => regionKey(region));
    const regions = wanted.filter((region) => !known.includes(regionKey(region)));
    const input = { moment: shot.moment, regions };
    try {
      await this.boundsLane.run(
        { name: "bound", subject: subjectOf(shot), input },
        receive,
        signal,
      );
      report({ status: "ended" });
    } catch (error) {
      const status = error instanceof SourceError ? "ended" : "failed";
      report({ status, trouble: troubleOf(shot.loaded.job, error) });
    }
  }
}

/** The smallest square comes first, as it is the quickest. */
function wantedRegions(state: PanelState): Rectangle[] {
  const size = provedShot(state)?.moment;
  if (!size) return [];
  const dragged = draggedRegion(state, size);
  return [...(dragged ? [dragged] : []), ...squaresAroundPin(state, size).reverse()];
}
