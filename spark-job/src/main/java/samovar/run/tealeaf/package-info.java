/** What TeaLeaf writes, as observers of a deck's run: tea.out, the VTK dumps and the self-check. */
package samovar.run.tealeaf;
