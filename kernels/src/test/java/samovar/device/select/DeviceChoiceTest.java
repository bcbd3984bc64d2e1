package samovar.device.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import samovar.device.Candidate;
import samovar.device.Device;
import samovar.device.DeviceException;

class DeviceChoiceTest {
    /** Opens a device in a JVM of its own, and prints it or why there is none. */
    public static final class Opener {
        private Opener() {}

        public static void main(String[] arguments) {
            try {
                DeviceChoice choice = DeviceChoice.valueOf(arguments[0]);
                String address = System.getProperty("address");
                Device device = address == null ? choice.open() : choice.open(List.of(address.split(",")));
                System.out.print(device.kind() + " " + device.name());
            } catch (DeviceException e) {
                System.out.print(e.getMessage());
            }
        }
    }

    @Test
    void autoAndGpuTakeOnlyARealGpu() {
        List<Candidate> found = DeviceChoice.candidates();
        boolean hasGpu = found.stream().anyMatch(device -> device.kind().equals("gpu") && device.obstacle() == null);
        assertThat(DeviceChoice.AUTO.open().kind()).isEqualTo(hasGpu ? "opencl" : "cpu");
        if (!hasGpu) {
            assertThatThrownBy(DeviceChoice.GPU::open)
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContainingAll(found.stream().map(Candidate::name).toArray(String[]::new));
        }
    }

    @Test
    void autoKeepsWorkThatIsTooSmallToGainOnTheCpu() {
        assertThat(DeviceChoice.AUTO.forWork(256 * 256, 1e9)).isEqualTo(DeviceChoice.CPU);
        assertThat(DeviceChoice.AUTO.forWork(1_000_000, 150)).isEqualTo(DeviceChoice.CPU);
        assertThat(DeviceChoice.AUTO.forWork(1_000_000, 5000)).isEqualTo(DeviceChoice.AUTO);
        assertThat(DeviceChoice.AUTO.forWork(16_000_000, 150)).isEqualTo(DeviceChoice.AUTO);
        assertThat(DeviceChoice.GPU.forWork(1, 1)).isEqualTo(DeviceChoice.GPU);
    }

    @Test
    void openClTakesAnyUsableDevice() {
        assumeTrue(
                DeviceChoice.candidates().stream().skip(1).anyMatch(device -> device.obstacle() == null),
                "there is no OpenCL device");
        assertThat(DeviceChoice.OPENCL.open().kind()).isEqualTo("opencl");
    }

    @Test
    void theCpuLoadsNothingOfOpenCl() throws IOException {
        assertThat(open(DeviceChoice.CPU, "-verbose:class", Map.of()))
                .contains("CpuDevice")
                .doesNotContain("com.aparapi", "org.lwjgl");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDriverThatTakesSignalsIsRefusedWithoutLibjsig(@TempDir Path vendors) throws IOException {
        Files.writeString(vendors.resolve("pocl.icd"), "libpocl.so.2");
        Map<String, String> environment = Map.of("OCL_ICD_VENDORS", vendors.toString(), "LD_PRELOAD", "");
        assertThat(open(DeviceChoice.OPENCL, "-XX:+UseG1GC", environment)).contains("LD_PRELOAD=", "libjsig.so");
    }

    @Test
    void anAddressPicksItsCardInTheDriversOrder() throws IOException {
        Path driver = Path.of("/etc/OpenCL/vendors/pocl.icd");
        assumeTrue(Files.exists(driver), "PoCL is not installed");
        Map<String, String> two = Map.of(
                "OCL_ICD_VENDORS", driver.toString(), "POCL_DEVICES", "basic pthread", "CUDA_VISIBLE_DEVICES", "");
        assertThat(open(DeviceChoice.OPENCL, "-Daddress=0", two)).containsPattern("opencl (basic|cpu-minimal)");
        assertThat(open(DeviceChoice.OPENCL, "-Daddress=1", two)).containsPattern("opencl (pthread|cpu-(?!minimal))");
        assertThat(open(DeviceChoice.OPENCL, "-Daddress=0,1", two))
                .containsPattern("opencl (basic|cpu-minimal).*, (pthread|cpu-)");
        assertThat(open(DeviceChoice.OPENCL, "-Daddress=2", two)).contains("address '2'", "from 0 to 1");
    }

    @Test
    void anAddressNamesItsCardAmongTheVisibleOnes() {
        assertThat(DeviceChoice.position("1", null, 4)).isEqualTo(1);
        assertThat(DeviceChoice.position("2", "2,3", 2)).isZero();
        assertThat(DeviceChoice.position("0", "1, 0", 2)).isEqualTo(1);
        assertThat(DeviceChoice.position("MIG-5c89852c", "MIG-5c89852c", 1)).isZero();
        assertThatThrownBy(() -> DeviceChoice.position("0", "2,3", 2))
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("address '0'", "CUDA_VISIBLE_DEVICES", "only 2, 3");
    }

    @Test
    void theCpuIgnoresAnAssignedCard() {
        assertThat(DeviceChoice.CPU.open(List.of("7")).kind()).isEqualTo("cpu");
    }

    private static String open(DeviceChoice choice, String option, Map<String, String> environment) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classpath = System.getProperty("java.class.path");
        ProcessBuilder builder = new ProcessBuilder(
                        java, option, "-cp", classpath, Opener.class.getName(), choice.name())
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
