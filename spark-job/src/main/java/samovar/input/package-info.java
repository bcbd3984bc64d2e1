/** From a file and its overrides to one validated case. Internal: it may change in any release. */
package samovar.input;
