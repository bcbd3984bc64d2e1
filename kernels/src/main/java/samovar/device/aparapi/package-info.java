/**
 * The OpenCL device. Its kernels are Java, which Aparapi translates, and LWJGL's binding launches them on buffers that
 * only the device holds. Internal: it may change in any release.
 */
package samovar.device.aparapi;
