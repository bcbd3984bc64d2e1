/** The time loop and its observers. Internal: it may change in any release. */
package samovar.run;
