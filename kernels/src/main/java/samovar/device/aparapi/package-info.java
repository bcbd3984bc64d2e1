/** The OpenCL device, through Aparapi. Internal: it may change in any release. */
package samovar.device.aparapi;
