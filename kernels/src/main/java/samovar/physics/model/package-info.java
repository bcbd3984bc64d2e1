/** A heat problem as its author states it: materials, regions, boundaries, quantities and times. */
package samovar.physics.model;
