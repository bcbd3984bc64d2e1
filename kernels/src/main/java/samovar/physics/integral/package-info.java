/** The means of quantities over cells, faces and time steps. Internal: it may change in any release. */
package samovar.physics.integral;
