/** The choice of a device. Internal: it may change in any release. */
package samovar.device.select;
