/** From a problem to the operator and its steps in time. Internal: it may change in any release. */
package samovar.physics;
