package samovar.device;

import java.io.Serializable;

/**
 * The double-precision fields that an iteration works on.
 *
 * @param u the unknown
 * @param r its residual
 * @param z the preconditioned residual, which may be r itself
 * @param p the direction in which u moves
 */
public record Vectors(Field u, Field r, Field z, Field p) implements Serializable {}
