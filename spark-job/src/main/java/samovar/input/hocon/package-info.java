/** Reads a case written in HOCON. Internal: it may change in any release. */
package samovar.input.hocon;
