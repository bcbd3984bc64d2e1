package samovar.device.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.device.Candidate;
import samovar.device.Device;
import samovar.device.DeviceException;
import samovar.device.aparapi.OpenClDevice;
import samovar.device.cpu.CpuDevice;

/** The setting {@code run.device}, and the one place where a device is chosen. */
public enum DeviceChoice {
    /** A GPU if there is a usable one and the work is {@linkplain #forWork large enough}, else the CPU. */
    AUTO,
    /** Java on the processor's cores. It never loads OpenCL. */
    CPU,
    /** An OpenCL GPU. */
    GPU,
    /** Any OpenCL device, a GPU for preference. */
    OPENCL;

    private static final String VISIBLE_CARDS = "CUDA_VISIBLE_DEVICES";

    private static final double CARD_SECONDS_TO_OPEN = 1;
    private static final double CARD_SECONDS_PER_ITERATION = 1e-3;

    /** For a cell and an iteration, on 16 cores. The real number of cores must not matter, or the bits would follow it. */
    private static final double CPU_SECONDS_PER_CELL = 3e-9;

    /** This choice, but the CPU in place of {@link #AUTO} if that would be done with these iterations sooner. */
    public DeviceChoice forWork(long cells, double iterations) {
        double onCard = CARD_SECONDS_TO_OPEN + iterations * CARD_SECONDS_PER_ITERATION;
        return this == AUTO && iterations * cells * CPU_SECONDS_PER_CELL < onCard ? CPU : this;
    }

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * The device that meets this demand, or a {@link DeviceException} that says what was found instead. With OpenCL, that
     * is the best card together with all others of its model.
     */
    public Device open() {
        List<OpenClDevice> suitable = this == CPU ? List.of() : suitable();
        return suitable.stream()
                .filter(DeviceChoice::isUsable)
                .findFirst()
                .map(best -> Cards.of(best.siblings().stream()
                        .filter(card -> card.name().equals(best.name()) && isUsable(card))
                        .toList()))
                .orElseGet(this::withoutCards);
    }

    /**
     * As {@link #open()}, but if that is to be OpenCL, the cards that a scheduler has assigned. No other is touched:
     * it may be someone else's.
     *
     * @param addresses each card's entry in {@code CUDA_VISIBLE_DEVICES} if that is set, else its number, from 0, among
     *     those of the driver that has the best
     */
    public Device open(List<String> addresses) {
        List<OpenClDevice> suitable = this == CPU ? List.of() : suitable();
        if (suitable.isEmpty()) {
            return withoutCards();
        }
        List<OpenClDevice> cards = suitable.get(0).siblings();
        List<OpenClDevice> usable = addresses.stream()
                .map(address -> cards.get(position(address, System.getenv(VISIBLE_CARDS), cards.size())))
                .filter(DeviceChoice::isUsable)
                .toList();
        return usable.isEmpty() ? withoutCards() : Cards.of(usable);
    }

    /**
     * Where a card stands among those that the driver lists. The driver lists only the visible cards, in the order in
     * which the variable names them.
     *
     * @param visible the value of {@code CUDA_VISIBLE_DEVICES}, or null
     */
    static int position(String address, String visible, int cards) {
        boolean restricted = visible != null && !visible.isBlank();
        List<String> addresses = restricted
                ? Stream.of(visible.split(",")).map(String::strip).limit(cards).toList()
                : IntStream.range(0, cards).mapToObj(Integer::toString).toList();
        if (!addresses.contains(address)) {
            throw new DeviceException("the GPU with address '" + address + "' was assigned, but "
                    + (restricted
                            ? "under " + VISIBLE_CARDS + " this process can use only " + String.join(", ", addresses)
                            : "the OpenCL driver numbers its cards from 0 to " + (cards - 1))
                    + "; the discovery script must print those addresses, as deploy/find-gpus does");
        }
        return addresses.indexOf(address);
    }

    private List<OpenClDevice> suitable() {
        return OpenClDevice.all().stream()
                .filter(device -> this == OPENCL || device.isGpu())
                .toList();
    }

    private static boolean isUsable(OpenClDevice card) {
        return card.describe().obstacle() == null;
    }

    private Device withoutCards() {
        if (this == AUTO || this == CPU) {
            return new CpuDevice();
        }
        throw new DeviceException("run.device=" + label() + " needs " + (this == GPU ? "a GPU" : "an OpenCL device")
                + " with double precision, but found only: "
                + candidates().stream().map(Candidate::toString).collect(Collectors.joining(", ")));
    }

    /** Every device of this JVM, usable or not, the CPU first. */
    public static List<Candidate> candidates() {
        Device cpu = new CpuDevice();
        List<Candidate> found = new ArrayList<>();
        found.add(new Candidate(cpu.name(), cpu.kind(), Runtime.getRuntime().maxMemory(), null));
        OpenClDevice.unavailable().ifPresent(reason -> found.add(new Candidate("OpenCL", OPENCL.label(), 0, reason)));
        OpenClDevice.all().forEach(device -> found.add(device.describe()));
        return found;
    }
}
