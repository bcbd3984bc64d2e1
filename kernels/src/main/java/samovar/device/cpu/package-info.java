/** The device in Java, with the Vector API. Internal: it may change in any release. */
package samovar.device.cpu;
