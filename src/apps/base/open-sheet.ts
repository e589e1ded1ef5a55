interface HasSheet {
  readonly sheet: { render(force: boolean): unknown } | null;
}

/** Opens whichever sheet the user has chosen for a document. Both of Foundry's kinds of window take this call. */
export async function openSheet(subject: HasSheet | null | undefined): Promise<void> {
  await subject?.sheet?.render(true);
}
