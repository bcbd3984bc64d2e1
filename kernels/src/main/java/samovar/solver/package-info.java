/** The linear solvers, each written once for all the chunks. Internal: it may change in any release. */
package samovar.solver;
