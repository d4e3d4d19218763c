/* Lays the engine out as one read-only image that runs at any address. */
SECTIONS {
    /* Nothing unwinds, but a prebuilt target's arithmetic helpers come ready to. */
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table* .data.DW.ref.*) }
    .image : ALIGN(4096) {
        *(.text .text.*)
        *(.rodata .rodata.* .data.rel.ro .data.rel.ro.*)
        . = ALIGN(16);
        HIDDEN(outflank_abandon = .);
    }
    /* The generator refuses an engine that has any of this. */
    .writable : { *(.data .data.* .bss .bss.* .tdata .tdata.* .tbss .tbss.*) }
}
