/* Lays the engine out as one read-only image that runs at any address. */
SECTIONS {
    .image : ALIGN(4096) {
        *(.text .text.*)
        *(.rodata .rodata.* .data.rel.ro .data.rel.ro.*)
        . = ALIGN(16);
        HIDDEN(outflank_abandon = .);
    }
    /* The generator refuses an engine that has any of this. */
    .writable : { *(.data .data.* .bss .bss.* .tdata .tdata.* .tbss .tbss.*) }
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table .gcc_except_table.*) }
}
