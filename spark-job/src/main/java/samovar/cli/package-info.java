/** The commands. Internal: it may change in any release. */
package samovar.cli;
