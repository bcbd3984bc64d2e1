/** From a case to its result, through whatever faults come. Internal. */
package samovar.runner;
