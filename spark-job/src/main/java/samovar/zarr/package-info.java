/** The Zarr array format, versions 2 and 3: element types, metadata and codecs. It knows nothing of cases or grids. */
package samovar.zarr;
