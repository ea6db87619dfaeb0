const depth = 200;

/** Past and undone states of something that is never changed in place. */
export class UndoStack<State> {
  private past: State[] = [];
  private future: State[] = [];

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  remember(state: State): void {
    this.past = [...this.past.slice(1 - depth), state];
    this.future = [];
  }

  clear(): void {
    this.past = [];
    this.future = [];
  }

  undo(current: State): State {
    return UndoStack.move(current, this.past, this.future);
  }

  redo(current: State): State {
    return UndoStack.move(current, this.future, this.past);
  }

  private static move<State>(current: State, from: State[], to: State[]): State {
    const state = from.pop();
    if (state === undefined) return current;
    to.push(current);
    return state;
  }
}
