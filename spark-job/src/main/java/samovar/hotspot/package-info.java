/** Running in HotSpot's place: its flags and files to a case, and that case's temperatures to its files. */
package samovar.hotspot;
