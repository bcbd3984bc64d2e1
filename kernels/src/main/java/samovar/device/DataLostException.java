package samovar.device;

/** A device no longer holds what it was given, as after a fault on a card. The same work may well succeed on chunks that are loaded afresh. */
public final class DataLostException extends DeviceException {
    private static final long serialVersionUID = 1;

    public DataLostException(String message) {
        super(message);
    }
}
