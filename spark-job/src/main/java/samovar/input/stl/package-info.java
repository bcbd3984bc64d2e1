/** Closed surfaces in STL files, binary or text. */
package samovar.input.stl;
