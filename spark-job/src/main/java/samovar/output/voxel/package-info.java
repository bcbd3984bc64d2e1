/** A whole part, reduced to a bounded number of voxels for the pages' viewer. */
package samovar.output.voxel;
