/** The problem that a TeaLeaf deck describes: states painted on a grid, and time steps of one length. */
package samovar.physics.tealeaf;
