/** The effective-conductivity study. Internal: it may change in any release. */
package samovar.physics.effective;
