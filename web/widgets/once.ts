/** For a button whose place the next one takes: the second click of a double click must not press that one too. */
export const once = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail < 2) action();
};
