package samovar.input.data;

/** What a table gives between two rows. */
public enum Interpolation {
    LINEAR,
    HOLD
}
