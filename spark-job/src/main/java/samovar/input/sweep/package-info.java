/** From a case and its {@code sweep.*} keys to all the cases of a sweep. Internal: it may change in any release. */
package samovar.input.sweep;
